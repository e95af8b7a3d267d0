package ops

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"

	"localitylab/algo/scenario"
	"localitylab/wasm/protocol"
)

const (
	// bulkAbove is how many list entries the page can copy and encode on each edit within a few frames.
	bulkAbove = 20_000
	// pieceLength is how many elements of a Bulk are written or read between two looks at Progress.
	pieceLength = 2_000
	pieceEnd    = 0x1E // JSON text never holds it
)

func entries(s *scenario.Scenario) int {
	n := len(s.Nodes) + len(s.Data) + len(s.Tasks) + len(s.Jobs) + len(s.Stages) + len(degreesOf(s))
	for i := range s.Data {
		n += len(s.Data[i].At)
	}
	for i := range s.Tasks {
		n += len(s.Tasks[i].Inputs) + len(s.Tasks[i].Outputs) + len(s.Tasks[i].After)
	}
	if details := detailsOf(s); details != nil {
		n += len(details.Placed)
	}
	return n
}

func detailsOf(s *scenario.Scenario) *scenario.ImportDetails {
	if s.Import == nil {
		return nil
	}
	return s.Import.Details
}

func degreesOf(s *scenario.Scenario) []int64 {
	if s.Joint == nil {
		return nil
	}
	return s.Joint.Degrees
}

// withLists is a copy of s with the lists of another scenario in place of its own.
func withLists(s, from *scenario.Scenario) *scenario.Scenario {
	next := *s
	next.Nodes, next.Data, next.Tasks, next.Jobs = from.Nodes, from.Data, from.Tasks, from.Jobs
	next.Stages = from.Stages
	if s.Joint != nil {
		joint := *s.Joint
		joint.Degrees = degreesOf(from)
		next.Joint = &joint
	}
	if s.Import != nil {
		record := *s.Import
		record.Details = detailsOf(from)
		next.Import = &record
	}
	return &next
}

func (c *Call) writeBulk(s *scenario.Scenario) (*protocol.Bulk, error) {
	var pieces []scenario.Scenario
	for nodes := range slices.Chunk(s.Nodes, pieceLength) {
		pieces = append(pieces, scenario.Scenario{Nodes: nodes})
	}
	for data := range slices.Chunk(s.Data, pieceLength) {
		pieces = append(pieces, scenario.Scenario{Data: data})
	}
	for tasks := range slices.Chunk(s.Tasks, pieceLength) {
		pieces = append(pieces, scenario.Scenario{Tasks: tasks})
	}
	for jobs := range slices.Chunk(s.Jobs, pieceLength) {
		pieces = append(pieces, scenario.Scenario{Jobs: jobs})
	}
	for stages := range slices.Chunk(s.Stages, pieceLength) {
		pieces = append(pieces, scenario.Scenario{Stages: stages})
	}
	for degrees := range slices.Chunk(degreesOf(s), pieceLength) {
		pieces = append(pieces, scenario.Scenario{Joint: &scenario.Joint{Degrees: degrees}})
	}
	if details := detailsOf(s); details != nil {
		pieces = append(pieces, scenario.Scenario{Import: &scenario.Import{Details: details}})
	}
	var out protocol.BlobWriter = &protocol.MemoryWriter{}
	if c.NewBlobWriter != nil {
		out = c.NewBlobWriter()
	}
	var hash protocol.Hasher
	var text []byte
	for i := range pieces {
		if err := c.Progress.Report("Storing the scenario", i, len(pieces)); err != nil {
			return nil, err
		}
		text = append(scenario.Append(text[:0], &pieces[i]), pieceEnd)
		hash.Add(text)
		out.Add(text)
	}
	return &protocol.Bulk{ID: hash.String(), Blob: out.Blob(), Counts: protocol.Counts{
		Nodes: len(s.Nodes), Objects: len(s.Data), Tasks: len(s.Tasks), Jobs: len(s.Jobs), Degrees: len(degreesOf(s)),
	}}, nil
}

func (c *Call) readBulk(bulk *protocol.Bulk) (*scenario.Scenario, error) {
	lists := &scenario.Scenario{Joint: &scenario.Joint{}}
	in := bufio.NewReaderSize(c.Read("Reading the scenario", bulk.Blob), 1<<16)
	for {
		text, err := in.ReadBytes(pieceEnd)
		if errors.Is(err, io.EOF) && len(text) == 0 {
			return lists, nil
		}
		if err != nil {
			return nil, err
		}
		piece, err := protocol.DecodeScenario(text[:len(text)-1])
		if err != nil {
			return nil, err
		}
		lists.Nodes = append(lists.Nodes, piece.Nodes...)
		lists.Data = append(lists.Data, piece.Data...)
		lists.Tasks = append(lists.Tasks, piece.Tasks...)
		lists.Jobs = append(lists.Jobs, piece.Jobs...)
		lists.Stages = append(lists.Stages, piece.Stages...)
		lists.Joint.Degrees = append(lists.Joint.Degrees, degreesOf(piece)...)
		lists.Import = cmp.Or(piece.Import, lists.Import)
	}
}
