package experiments

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"localitylab/algo/report"
	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/store"
	"localitylab/wasm/protocol"
)

// A saved study has a heading, a scenario file, and its log in pieces. Each key goes on with the study's id.
const (
	headingKey  = "study/heading/"
	scenarioKey = "study/scenario/"
	logKey      = "study/log/"

	headingVersion = 1
)

// heading is all of a saved study but its scenario and its runs.
type heading struct {
	Version int              `json:"version"`
	Plan    report.StudyPlan `json:"plan"`
	Saved   int64            `json:"saved"` // Unix milliseconds
	// Made is what the log was made by: see maker.
	Made string `json:"made"`

	id, text string
}

// maker names a study's runs together with this release, so that the runs of two engines are never mixed.
func maker(studyID string) string { return studyID + "@" + browser.Glue().Get("version").String() }

func newID() string { return fmt.Sprintf("%016x", rand.Uint64()) }

// The functions below block.

// savedHeadings returns the studies that this release can read, the latest first.
func savedHeadings() ([]heading, error) {
	records, err := store.List(headingKey)
	var list []heading
	for _, record := range records {
		h := heading{id: strings.TrimPrefix(record.Key, headingKey), text: record.Text}
		if json.Unmarshal([]byte(record.Text), &h) == nil && h.Version == headingVersion {
			list = append(list, h)
		}
	}
	slices.SortStableFunc(list, func(a, b heading) int { return int(b.Saved - a.Saved) })
	return list, err
}

// loadSaved returns a saved study, with its log unless another release made that.
func loadSaved(h heading) (log protocol.StudyLog, err error) {
	record, err := store.Get(scenarioKey + h.id)
	if err != nil || record.Blob == nil {
		return log, errors.Join(errors.New("the saved study could not be read"), err)
	}
	log.Study.Plan = h.Plan
	log.Study.Document, err = client.Call(context.Background(), client.Main(), protocol.Open, protocol.File{Blob: *record.Blob}, nil)
	studyID, _, _ := strings.Cut(h.Made, "@")
	if err != nil || h.Made != maker(studyID) {
		return log, err
	}
	pieces, err := store.List(logKey + h.id + "/" + h.Made)
	for _, piece := range pieces {
		log.Lines = append(log.Lines, piece.Text...)
	}
	log.Of = studyID
	return log, err
}

// shelf is where one open study is saved. Only the goroutine that writes touches it.
type shelf struct {
	heading
	document *protocol.Document // as saved
}

// put saves a study. If another tab has changed it meanwhile, this one goes on as a copy.
func (s *shelf) put(study protocol.Study, made string) error {
	id := s.id
	if present, err := store.Get(headingKey + id); err != nil {
		return err
	} else if present.Text != s.text {
		id = newID()
	}
	text, err := json.Marshal(heading{Version: headingVersion, Plan: study.Plan, Saved: time.Now().UnixMilli(), Made: made}, protocol.Format)
	if err != nil {
		return err
	}
	records := []store.Record{{Key: headingKey + id, Text: string(text)}}
	if study.Document != s.document || id != s.id {
		file, err := client.Call(context.Background(), client.Main(), protocol.Export, study.Document, nil)
		if err != nil {
			return err
		}
		records = append(records, store.Record{Key: scenarioKey + id, Blob: &file})
	}
	if err := store.Put(records...); err != nil {
		return err
	}
	outdated := made != s.Made
	s.id, s.text, s.document, s.Made = id, string(text), study.Document, made
	if outdated {
		return s.remove()
	}
	return nil
}

// addLines saves a piece of the log.
func (s *shelf) addLines(lines []byte) error {
	return store.Put(store.Record{Key: logKey + s.id + "/" + s.Made + "/" + newID(), Text: string(lines)})
}

// remove deletes the log, and the other records that are named.
func (s *shelf) remove(keys ...string) error {
	pieces, err := store.List(logKey + s.id + "/")
	for _, piece := range pieces {
		keys = append(keys, piece.Key)
	}
	return errors.Join(err, store.Delete(keys...))
}
