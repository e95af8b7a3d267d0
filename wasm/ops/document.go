package ops

import (
	"localitylab/algo/scenario"
	"localitylab/wasm/protocol"
)

// bulkAbove is how many list entries the page can copy and encode on each edit within a few frames.
const bulkAbove = 20_000

var (
	documents = newCache[*protocol.Document](4)
	bulks     = newCache[*scenario.Scenario](1)

	recallDocument protocol.Recall = documents.get
)

// Scenario is a document's whole scenario, its Bulk included. Its lists are shared: do not change them.
func (c *Call) Scenario(d *protocol.Document) (*scenario.Scenario, error) {
	if d.Bulk == nil {
		return d.Scenario, nil
	}
	lists, err := bulks.get(d.Bulk.ID, func() (*scenario.Scenario, error) {
		return protocol.DecodeScenario(c.Read("Reading the scenario", d.Bulk.Blob))
	})
	if err != nil {
		return nil, err
	}
	return withLists(d.Scenario, lists), nil
}

// Document makes a scenario fit for the page, moving long lists into a Bulk.
func (c *Call) Document(s *scenario.Scenario) (*protocol.Document, error) {
	if entries(s) <= bulkAbove {
		return protocol.NewDocument(s), nil
	}
	lists := &scenario.Scenario{Version: s.Version}
	counts := protocol.Counts{Nodes: len(s.Nodes), Objects: len(s.Data), Tasks: len(s.Tasks), Jobs: len(s.Jobs)}
	if s.Joint != nil {
		lists.Joint = &scenario.Joint{Servers: s.Joint.Servers, Slots: s.Joint.Slots}
		counts.Degrees = len(s.Joint.Degrees)
	}
	lists = withLists(lists, s)

	text := watchedWriter{call: c, stage: "Storing the scenario"}
	if err := protocol.EncodeScenario(&text, lists); err != nil {
		return nil, err
	}
	bulk := &protocol.Bulk{ID: protocol.Hash(text.written), Blob: protocol.NewBlob(text.written), Counts: counts}
	_, err := bulks.get(bulk.ID, func() (*scenario.Scenario, error) { return lists, nil })
	return &protocol.Document{Scenario: withLists(s, &scenario.Scenario{}), Bulk: bulk}, err
}

// withLists is a copy of s with the lists of another scenario in place of its own.
func withLists(s, from *scenario.Scenario) *scenario.Scenario {
	next := *s
	next.Nodes, next.Data, next.Tasks, next.Jobs = from.Nodes, from.Data, from.Tasks, from.Jobs
	if s.Joint != nil {
		joint := *s.Joint
		joint.Degrees = nil
		if from.Joint != nil {
			joint.Degrees = from.Joint.Degrees
		}
		next.Joint = &joint
	}
	return &next
}

func entries(s *scenario.Scenario) int {
	n := len(s.Nodes) + len(s.Data) + len(s.Tasks) + len(s.Jobs)
	for i := range s.Data {
		n += len(s.Data[i].At)
	}
	for i := range s.Tasks {
		n += len(s.Tasks[i].Inputs)
	}
	if s.Joint != nil {
		n += len(s.Joint.Degrees)
	}
	return n
}

// watchedWriter gathers what is written, and stops the writer when the call is cancelled.
type watchedWriter struct {
	call    *Call
	stage   string
	written []byte
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	w.written = append(w.written, p...)
	return len(p), w.call.Progress.Report(w.stage, len(w.written), 0)
}
