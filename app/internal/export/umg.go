package export

import (
	"context"
	"wbpsm/app/internal/umg"
)

func writeUMG(_ context.Context, job Job) (result Result, _ error) {
	copied, err := umg.Copy(job.Bundle.Root, nil)
	for _, note := range copied.Notes {
		result.addNote("%s", note)
	}
	for _, loss := range copied.Losses {
		result.addLoss(job.Bundle.Root, "%s", loss)
	}
	result.Data = []byte(copied.Text)
	return result, err
}
