package protocol

import (
	"fmt"
	"hash/crc64"
	"maps"

	"localitylab/algo/param"
	"localitylab/algo/scenario"
)

// Document is a scenario as the page holds it. Nothing in it changes once it is made.
type Document struct {
	// Scenario lacks its Nodes, Data, Tasks, Jobs, Stages, Joint.Degrees and Import.Details when there is a Bulk.
	Scenario *scenario.Scenario
	Bulk     *Bulk

	body []byte // Scenario as JSON, without its labels; made on first use
	key  string
}

// Bulk holds lists that are too long for the page to read without freezing. Only workers open it.
type Bulk struct {
	ID string `json:"id"` // a hash of the content
	// Blob is a sequence of scenario files, each followed by the byte 0x1E, whose lists are to be joined.
	Blob Blob `json:"blob"`
	Counts
}

// HoldAbove is the number of listed tasks or objects past which a document is not run unasked.
const HoldAbove = 250_000

// Counts are the lengths of a Bulk's lists.
type Counts struct {
	Nodes   int `json:"nodes"`
	Objects int `json:"objects"`
	Tasks   int `json:"tasks"`
	Jobs    int `json:"jobs"`
	Degrees int `json:"degrees"`
}

// NewDocument holds a scenario that is already in the page's memory.
func NewDocument(s *scenario.Scenario) *Document {
	return &Document{Scenario: s}
}

// With is the document that has another scenario and the same Bulk.
func (d *Document) With(s *scenario.Scenario) *Document {
	return &Document{Scenario: s, Bulk: d.Bulk}
}

// WithScheduler is the document with another choice of scheduler. Workers prepare the two only once.
func (d *Document) WithScheduler(name string, options param.Settings) *Document {
	chosen := labelsOf(d.Scenario)
	chosen.Scheduler, chosen.Options = name, options
	return d.relabelled(chosen)
}

// WithName is the document with another name.
func (d *Document) WithName(name string) *Document {
	renamed := labelsOf(d.Scenario)
	renamed.Name = name
	return d.relabelled(renamed)
}

// Copy is a scenario that equals the document's and shares nothing with it.
func (d *Document) Copy() (*scenario.Scenario, error) {
	d.encode()
	s, err := DecodeScenario(d.body)
	if err != nil {
		return nil, err
	}
	s = labelsOf(d.Scenario).on(s)
	s.Options = maps.Clone(s.Options)
	return s, nil
}

// Equal reports whether two documents have the same content.
func (d *Document) Equal(other *Document) bool {
	if d == nil || other == nil {
		return d == other
	}
	a := d.Scenario
	b := other.Scenario
	return d.RunKey() == other.RunKey() && a.Name == b.Name && a.Description == b.Description
}

// Key is equal for documents that differ only in name, description, scheduler and options.
func (d *Document) Key() string {
	d.encode()
	return d.key
}

// RunKey is equal for documents that give the same run.
func (d *Document) RunKey() string {
	return fmt.Sprintf("%s %q %q", d.Key(), d.Scenario.Scheduler, d.Scenario.Options)
}

func (d *Document) encode() {
	if d.body != nil {
		return
	}
	d.body = scenario.Encode(labels{}.on(d.Scenario))
	d.key = Hash(d.body)
	if d.Bulk != nil {
		d.key += d.Bulk.ID
	}
}

func (d *Document) relabelled(l labels) *Document {
	next := *d
	next.Scenario = l.on(d.Scenario)
	return &next
}

// DecodeScenario reads what scenario.Encode wrote, valid or not: a scenario that is being drawn often is not.
func DecodeScenario(text []byte) (*scenario.Scenario, error) {
	s := new(scenario.Scenario)
	return s, s.UnmarshalJSON(text)
}

// Hash is a short name for some content.
func Hash(content []byte) string {
	var h Hasher
	h.Add(content)
	return h.String()
}

// Hasher is Hash for content in pieces. A CRC takes eight bytes a step, which tells on hundreds of megabytes.
type Hasher struct {
	sum    uint64
	length int
}

// Add takes the next piece.
func (h *Hasher) Add(piece []byte) {
	h.sum = crc64.Update(h.sum, crc64.MakeTable(crc64.ECMA), piece)
	h.length += len(piece)
}

func (h *Hasher) String() string { return fmt.Sprintf("%016x-%x", h.sum, h.length) }

// labels are the parts of a scenario that preparing it does not depend on.
type labels struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Scheduler   string         `json:"scheduler"`
	Options     param.Settings `json:"options,omitempty"`
}

func labelsOf(s *scenario.Scenario) labels {
	return labels{Name: s.Name, Description: s.Description, Scheduler: s.Scheduler, Options: s.Options}
}

func (l labels) on(s *scenario.Scenario) *scenario.Scenario {
	next := *s
	next.Name, next.Description, next.Scheduler, next.Options = l.Name, l.Description, l.Scheduler, l.Options
	return &next
}
