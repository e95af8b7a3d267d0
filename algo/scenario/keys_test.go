package scenario_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"localitylab/algo/param"
	"localitylab/algo/scenario"
	"localitylab/internal/fixture"
)

func TestEveryKeyIsInAFixture(t *testing.T) {
	// A recipe writes itself as one flat object. Package algo holds its settings to fixtures.
	files := fixture.Files(t, "testdata/every-key*.json")
	fixture.CheckKeys[scenario.Scenario](t, files, "Recipe.Generator", "Recipe.Settings")
}

func TestEveryKeyOfAnImportsRecordIsRead(t *testing.T) {
	host := func(id string) []scenario.Node { return []scenario.Node{{ID: id, Kind: scenario.Host}} }
	content := scenario.FileContent{
		Name: "Cluster", Nodes: host("dn1"), Unlimited: []string{"dn1"},
		Links: []scenario.Link{{ID: "wan", From: "dn1", To: "dn2", Bandwidth: 10e6}},
		Listed: []scenario.Machine{
			{ID: "10.0.0.1:9866", Aliases: []string{"dn1"}, Rack: "/r1", State: "dead", Twin: true},
		},
		Used:      []scenario.Machine{{ID: "10.0.0.2"}},
		LiveHosts: 2, NotLive: 1, FirstObject: "b1", FirstTask: "m1", FirstJob: "count",
		Cache: scenario.LFU, RanOn: host("dn2"), Slots: 8,
	}
	skipped := []scenario.ImportNote{{Kind: "skipped", Line: 7, Text: "A line."}}
	record := &scenario.Import{
		Files:    []scenario.ImportedFile{{Name: "fsck.txt", Format: "fsck", Notes: skipped}},
		Notes:    []scenario.ImportNote{{Kind: "assumed", Text: "A rack."}},
		Settings: param.Settings{"slots": "4"}, Anonymous: true,
		Details: &scenario.ImportDetails{
			Contents: []scenario.FileContent{content}, OwnNodes: host("h1"), Name: "Imported", Scheduler: "hadoop",
			Topology: &scenario.Recipe{Generator: "cluster", Settings: param.Settings{"racks": "1"}},
			Hosts:    []string{"dn3"}, Inputs: []string{"b2"}, MapRate: 50e6,
			Placed: []scenario.PlacedObject{{ID: "b1", At: []string{"dn1"}, Given: []string{"10.0.0.9"}, Needs: 3}},
		},
	}
	want := &scenario.Scenario{Version: 1, Seed: 1, Nodes: host("dn1"), Import: record}
	want.Nodes[0].Aliases = []string{"10.0.0.1"}
	got, err := scenario.Parse(read(t, "testdata/every-key-import.json"))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
