package export

import (
	"context"
	"errors"
	"path/filepath"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
	"wbpsm/persist"
)

// Summary describes the files that [SaveAll] wrote for the programmer.
type Summary struct {
	Folder string
	// Files holds what was written, as paths within the folder.
	Files []string
	// Notes holds the notes of every file, each prefixed with the file's name.
	Notes []string
	// Losses holds what a lossy export could not carry.
	Losses []Loss
}

// SaveAll exports the contract and, for each machine, the JSON for the plugin, the header, the diagram and each curve.
// The machines of nested widgets count, and each of those has a contract of its own.
// The files go into the folder job.Path, or into the default folder. Nothing is written until every file has been built and
// every path checked. Unless job.Lossy is set, a loss in any file fails the whole export with a [LossError].
func SaveAll(ctx context.Context, job Job) (Summary, error) {
	root := job.Bundle.Root
	to, names := defaultDestination(job), namesOf(root)
	if job.Path != "" {
		if err := checkInside(projectOf(root), job.Path); err != nil {
			return Summary{}, err
		}
		to = destination{boundary: job.Path}
		dropNeedlessFolders(names, root)
	}
	b := batch{Summary: Summary{Folder: to.folder()}}
	var rootResult Result
	addValidationLosses(job.Bundle, &rootResult)
	addSharedPropertyLosses(family.All(root), &rootResult)
	b.Losses = rootResult.Losses
	withContracts := []*model.File{root}
	for _, instance := range family.NestedMachines(root.PartTree()) {
		withContracts = xslices.AppendNew(withContracts, instance.Definition)
	}
	for _, file := range withContracts {
		if err := b.add(ctx, "contract", Job{Bundle: job.Bundle.From(file), name: names[file]}); err != nil {
			return Summary{}, err
		}
	}
	for _, m := range family.WithNested(root) {
		if err := b.addMachine(ctx, Job{Bundle: job.Bundle.From(m.File), name: names[m.File]}); err != nil {
			return Summary{}, err
		}
	}
	b.Losses = xslices.Distinct(b.Losses)
	if len(b.Losses) > 0 && !job.Lossy {
		return Summary{}, &LossError{b.Losses}
	}
	for _, name := range b.Files {
		if err := checkSources(job.Bundle, filepath.Join(b.Folder, name)); err != nil {
			return Summary{}, err
		}
	}
	if err := to.save(b.outputs); err != nil {
		return Summary{}, err
	}
	return b.Summary, nil
}

// dropNeedlessFolders puts files at the top of a folder that the user named. Only machines that share a stem keep their
// folders, to tell them apart.
func dropNeedlessFolders(names map[*model.File]exportName, root *model.File) {
	uses := map[string]int{}
	for _, name := range names {
		uses[fileKey(name.stem)]++
	}
	for file, name := range names {
		// A group's only file is the contract, which nothing collides with.
		isGroup := file == root && root.Document.FileKind() == model.GroupFile
		if uses[fileKey(name.stem)] == 1 || isGroup {
			name.folder = ""
			names[file] = name
		}
	}
}

// batch collects the files of a handover in memory.
type batch struct {
	Summary
	outputs []output
}

func (b *batch) addMachine(ctx context.Context, job Job) error {
	for _, format := range []string{"unreal", "header", "svg"} {
		if err := b.add(ctx, format, job); err != nil {
			return err
		}
	}
	job.curves = curvesOf(job.Bundle.Root)
	for _, c := range job.curves {
		job.Curve = c.label
		if err := b.add(ctx, "curve", job); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) add(ctx context.Context, formatName string, job Job) error {
	format, err := FormatByName(formatName)
	if err != nil {
		return err
	}
	name, source := format.defaultName(job), job.Bundle.Root
	// The losses of all the files are gathered first, so that one refusal lists them all.
	job.Path, job.Lossy = filepath.Join(b.Folder, name), true
	result, err := format.Write(ctx, job)
	switch {
	case errors.Is(err, persist.ErrLimit):
		result.addLoss(source, "Left out %s: %v.", filepath.Base(name), errors.Unwrap(err))
	case err != nil:
		return err
	default:
		b.Files = append(b.Files, name)
		b.outputs = append(b.outputs, output{name: name, source: source.Path, data: result.Data})
	}
	b.Losses = append(b.Losses, result.Losses...)
	for _, note := range result.Notes {
		b.Notes = append(b.Notes, oneLine(name)+": "+note)
	}
	return nil
}
