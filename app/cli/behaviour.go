package cli

import (
	"context"
	"encoding/json"
	"strings"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/runtime/verify"
)

// behaviour is what diff --behaviour adds to the JSON.
type behaviour struct {
	Complete bool
	Message  string
	Witness  json.RawMessage
}

// compareBehaviour runs the old document against the file that the last argument names. Its references are followed from the first.
func (r *run) compareBehaviour(ctx context.Context, old *model.File, args []string, o diffOptions) (*behaviour, error) {
	path := args[len(args)-1]
	newer, err := r.load(input{path: path}, model.DefinitionFile, model.GroupFile)
	if err == nil {
		err = r.prepareSearch(&o.search)
	}
	if err != nil {
		return nil, err
	}
	c, err := verify.Compare(ctx, persist.Resolver{Cache: &r.cache}.Bundle(args[0], old.Document, old.Source), newer, o.search)
	if r.reportInvalid(err) {
		return &behaviour{Message: notSearched}, nil
	} else if err != nil {
		return nil, err
	}
	if c.Witness != nil {
		r.raise(Found)
	} else {
		r.tellGaps(c.Extent, path)
	}
	switch {
	case o.asJSON:
	case c.Witness == nil:
		r.print("%s %s", c.Verdict(), strings.Join(c.Sentences(), " "))
	default:
		r.print("%s", c.Verdict())
		r.printSteps(c.Witness)
	}
	witness, err := witnessJSON(c.Witness, path)
	return &behaviour{c.Complete, c.Verdict(), witness}, err
}
