package ops

import (
	"io"

	"localitylab/algo"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/wasm/protocol"
)

type moduleStudyOptions struct {
	Scripts bool `json:"scripts"`
}

func init() {
	command("study", func(c *Call, q protocol.Command, o moduleStudyOptions) (*report.StudyResult, error) {
		if len(q.Sources) != 1 || q.Seed != "" || len(q.Import) > 0 {
			return nil, &scenario.Error{Problem: "study takes one study file, which holds its seeds and its scenario"}
		}
		text, err := io.ReadAll(io.LimitReader(sourceBlob(q.Sources[0]).Reader(), scenario.MaxFileBytes+1))
		if err != nil {
			return nil, err
		}
		s, err := algo.OpenStudy(text)
		if err != nil {
			return nil, err
		}
		return algo.RunStudy(s, algo.StudyOptions{Scripts: o.Scripts, Progress: c.Progress})
	})
}
