package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/persist"
)

// Handover is all that a programmer needs of a definition or a group.
type Handover struct {
	Folder string
	// Files holds what was written, as paths within the folder.
	Files []string
	// Notes holds those of each file, after its name.
	Notes []string
}

// SaveAll exports the contract and, of every machine that runs, the JSON for the plugin, the header, the diagram and each
// curve. They go into a folder or, with none, the default one. One that is over its format's limit is left out; any
// other failure comes before anything is written.
func SaveAll(ctx context.Context, bundle *model.Bundle, folder string) (Handover, error) {
	if folder == "" {
		folder = DefaultFolder(bundle.Root)
	}
	h, made, sources := Handover{Folder: folder}, map[string][]byte{}, map[string]string{}
	add := func(formatName, subfolder string, job Job) error {
		format, err := Named(formatName)
		if err != nil {
			return err
		}
		name := filepath.Join(subfolder, format.defaultName(job))
		job.Path = filepath.Join(folder, name)
		source := strings.TrimSpace(job.Bundle.Root.Path + " " + string(job.Curve))
		if _, taken := made[model.Fold(name)]; taken {
			return fmt.Errorf("%s: it would be written for both %s and %s; rename one of those", job.Path, sources[model.Fold(name)], source)
		}
		result, err := format.writeFor(ctx, job)
		if errors.Is(err, persist.ErrLimit) {
			h.Notes = append(h.Notes, "Left out "+filepath.Base(name)+". "+oneLine(err.Error()))
			return nil
		}
		h.Files, made[model.Fold(name)], sources[model.Fold(name)] = append(h.Files, name), result.Data, source
		for _, note := range result.Notes {
			h.Notes = append(h.Notes, filepath.Base(name)+": "+note)
		}
		return err
	}
	if err := add("contract", "", Job{Bundle: bundle}); err != nil {
		return Handover{}, err
	}
	for _, m := range family.All(bundle.Root) {
		own := bundle.From(m.File)
		for _, format := range []string{"unreal", "header", "svg"} {
			if err := add(format, "", Job{Bundle: own}); err != nil {
				return Handover{}, err
			}
		}
		for _, curve := range Curves(own) {
			if err := add("curve", titleOf(m.File)+"Curves", Job{Bundle: own, Curve: curve}); err != nil {
				return Handover{}, err
			}
		}
	}
	for _, name := range h.Files {
		if err := write(filepath.Join(folder, name), made[model.Fold(name)]); err != nil {
			return Handover{}, err
		}
	}
	return h, nil
}
