package export

import (
	"context"

	"wbpsm/runtime/pack"
)

func writePack(_ context.Context, job Job) (Result, error) {
	data, err := pack.Build(job.Bundle, pack.Options{AsUnreal: job.AsUnreal})
	return Result{Data: data, Notes: pack.MissingFiles(job.Bundle)}, err
}
