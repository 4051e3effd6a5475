package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/model/xslices"
	"wbpsm/runtime/internal/program"
)

// Program is a compiled definition or group. It is immutable.
type Program struct {
	compiled *program.Program
	// canvases is scratch space that the program's machines share, because a canvas each would double their size.
	canvases sync.Pool
	blends   spareBlends
	// nested holds the public form of each program that an instance runs.
	nested map[*program.Program]*Program
}

// Bundle returns what the program was compiled from.
func (p *Program) Bundle() *model.Bundle { return p.compiled.Bundle }

// Options returns how the program was compiled.
func (p *Program) Options() Options { return Options(p.compiled.Options) }

// PartTree returns the widget that the program animates, with what is needed to lay it out and draw it.
func (p *Program) PartTree() *model.PartTree { return p.compiled.Tree }

// Widget returns the widget that the program animates, with its nested widgets in place, or nil.
func (p *Program) Widget() *model.Widget { return p.compiled.Widget }

// IsGroup reports whether the program was compiled from a group.
func (p *Program) IsGroup() bool { return p.Bundle().Root.Document.FileKind() == model.GroupFile }

// FollowsGameTime reports whether the host should tick the program's machines with the game's time, which pauses and slows down,
// and not with real time.
func (p *Program) FollowsGameTime() bool { return p.Bundle().Root.FollowsGameTime() }

// Options changes how a program is compiled.
type Options struct {
	// AsUnreal shows what the third-party plugin would: no blends, and every curve passed through Unreal's colour adjustment.
	AsUnreal bool
	// InitialState, if set, replaces the initial state of the top machine, or of a group's first track.
	InitialState model.StateName
	// Structural tests only whether the graph allows a path: no rule, tag, condition or interrupt priority refuses a change.
	// They still apply where they choose the path: on Condition, Auto and Timed transitions, and on transitions out of a conduit.
	Structural bool
}

// InvalidError lists the validation errors that keep a definition from running.
type InvalidError struct {
	// Problems holds each error as "file:line:column: error: message [check]".
	Problems []string
}

func (e *InvalidError) Error() string { return strings.Join(e.Problems, "\n") }

// Validate returns an *[InvalidError] if a bundle has validation errors. [Compile] calls it too.
func Validate(bundle *model.Bundle) error {
	if problems := validate.Errors(bundle); len(problems) > 0 {
		return &InvalidError{xslices.Map(problems, validate.Diagnostic.String)}
	}
	return nil
}

// Compile prepares a definition or a group to run, with the machines of its nested widgets. For a widget file, only its nested machines
// and its bindings run. If there are validation errors, the error is an *[InvalidError].
func Compile(bundle *model.Bundle, options Options) (*Program, error) {
	if err := checkBuiltInGo(bundle); err != nil {
		return nil, err
	}
	if kind := bundle.Root.Document.FileKind(); kind != model.DefinitionFile && kind != model.GroupFile && kind != model.WidgetFile {
		name := cmp.Or(bundle.Root.Path, "the document")
		return nil, fmt.Errorf("%s: this is %s; only a definition, a group or a widget can run", name, kind.Phrase())
	}
	if err := Validate(bundle); err != nil {
		return nil, err
	}
	return CompileValid(bundle, options)
}

// CompileValid is [Compile] without validation, for a bundle that Compile has accepted before. It may panic on any other.
func CompileValid(bundle *model.Bundle, options Options) (*Program, error) {
	compiled, ok := program.Compile(bundle, program.Options(options))
	if !ok {
		name := cmp.Or(bundle.Root.Path, "the document")
		return nil, &InvalidError{[]string{fmt.Sprintf("%s: %s is not a state that the machine can start in", name, options.InitialState)}}
	}
	p := &Program{compiled: compiled, nested: map[*program.Program]*Program{}}
	for _, w := range compiled.Widgets {
		if w.Program != compiled && p.nested[w.Program] == nil {
			p.nested[w.Program] = &Program{compiled: w.Program}
		}
	}
	return p, nil
}

// checkBuiltInGo finds the errors that a bundle can have only if it was built in Go, rather than read from files.
func checkBuiltInGo(bundle *model.Bundle) error {
	if bundle == nil || bundle.Root == nil {
		return errors.New("there is no bundle to compile")
	}
	for _, file := range append([]*model.File{bundle.Root}, bundle.Files...) {
		name := cmp.Or(file.Path, "the document")
		switch def, isDefinition := file.Document.(*model.Definition); {
		case file.Document == nil || reflect.ValueOf(file.Document).IsNil():
			return fmt.Errorf("%s is nil", name)
		case !isDefinition:
		case slices.Contains(def.States, nil) || slices.Contains(def.Transitions, nil):
			return fmt.Errorf("%s: a state or a transition is nil", name)
		case len(def.States) > model.MaxStates: // the history stores the index of a state in 16 bits
			return fmt.Errorf("%s: it has %d states; the limit is %d", name, len(def.States), model.MaxStates)
		}
	}
	return nil
}
