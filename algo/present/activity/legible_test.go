package activity_test

import (
	"fmt"
	"slices"
	"testing"

	"localitylab/algo"
	"localitylab/algo/internal/watchtest"
	"localitylab/algo/param"
	"localitylab/algo/present/activity"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/plottest"
	"localitylab/algo/present/topology"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/generate"
	"localitylab/public/examples"
)

// laptop is the room that the picture has in a window of 1366 × 700.
var laptop = topology.Options{Width: 765, Height: 255}

// shown is a scenario in the middle of its run.
type shown struct {
	*algo.Watched
	lists *scenario.Scenario
}

func show(t *testing.T, s *scenario.Scenario) shown {
	lists, err := generate.Expand(s)
	if err != nil {
		t.Fatal(err)
	}
	return shown{watchtest.Run(t, s, ""), lists}
}

func (s shown) arranged(t *testing.T) *topology.Map {
	m, err := topology.Arrange(s.lists, laptop)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (s shown) draw(m *topology.Map, c topology.Camera) *plot.Picture {
	live := activity.New(s.Model).Take(s.Replay, s.Trace.End/2, m.Sight(c), topology.Focus{})
	live.Flows = nil // data in transit passes over whatever is on its way
	return m.Draw(c, live, topology.Look{}).Picture
}

func withTopology(generator string, settings param.Settings) *scenario.Scenario {
	s := examples.Must("grid-random")
	return &scenario.Scenario{
		Version: 1, Name: fmt.Sprint(generator, settings), Workload: s.Workload,
		Topology: &scenario.Recipe{Generator: generator, Settings: settings},
	}
}

func ring() *scenario.Scenario {
	return withTopology("mesh", param.Settings{"degree": "2", "sites": "5"})
}

func longNames() *scenario.Scenario {
	s := &scenario.Scenario{Version: 1, Name: "long names", Nodes: []scenario.Node{{ID: "r1", Kind: scenario.Rack}}}
	for i := range 12 {
		name := fmt.Sprintf("dn%02d.hadoop.example.org", i+1)
		s.Nodes = append(s.Nodes, scenario.Node{ID: name, Kind: scenario.Host, Parent: "r1"})
	}
	return s
}

func TestTextIsLegibleAtEveryZoom(t *testing.T) {
	all := []*scenario.Scenario{
		ring(), longNames(), withTopology("leaf-spine", nil),
		withTopology("grid", param.Settings{"racks": "2", "slots": "12", "storage": "50GB"}),
	}
	for _, example := range examples.List() {
		if !example.Joint {
			all = append(all, examples.Must(example.Name))
		}
	}
	for _, given := range all {
		s := show(t, given)
		m := s.arranged(t)
		g := topology.NewGraph(s.lists, laptop)
		for zoom := 0.08; zoom < 1.3; zoom *= 1.12 {
			c := topology.Camera{X: 20, Y: 40, Zoom: zoom, Width: 1000, Height: 600}
			if err := plottest.Legible(s.draw(m, c)); err != nil {
				t.Errorf("the topology of %s at zoom %.2f: %v", given.Name, zoom, err)
			}
			if zoom < topology.Fit(g.Bounds(), laptop.Width, laptop.Height).Zoom/2 {
				continue // the camera goes no further
			}
			if err := plottest.Legible(g.Draw(c, nil, topology.Look{}).Picture); err != nil {
				t.Errorf("the workload of %s at zoom %.2f: %v", given.Name, zoom, err)
			}
		}
	}
}

func checkNamed(t *testing.T, s shown, p *plot.Picture) {
	written := plottest.Texts(p)
	for _, n := range s.lists.Nodes {
		if !slices.Contains(written, n.ID) {
			t.Errorf("%s: %s is not among %q", s.lists.Name, n.ID, written)
			return
		}
	}
	if err := plottest.Legible(p); err != nil {
		t.Errorf("%s: %v", s.lists.Name, err)
	}
}

func TestALaptopAndAColumnNameEveryNodeOfAGrid(t *testing.T) {
	for _, given := range []*scenario.Scenario{examples.Must("grid-one-many"), examples.Must("grid-random"), ring()} {
		s := show(t, given)
		m := s.arranged(t)
		checkNamed(t, s, s.draw(m, topology.Fit(m.Bounds(), laptop.Width, laptop.Height)))

		p := s.file(t, plot.ColumnWidth)
		checkNamed(t, s, p)
		if page := 9.0 * 96; p.Width != plot.ColumnWidth || p.Height > page {
			t.Errorf("the figure of %s is %.0f by %.0f", given.Name, p.Width, p.Height)
		}
	}
}

func TestHostsKeepThePartOfTheirNamesThatDiffers(t *testing.T) {
	s := show(t, longNames())
	m := s.arranged(t)
	written := plottest.Texts(s.draw(m, topology.Fit(m.Bounds(), laptop.Width, laptop.Height)))
	if !slices.Contains(written, "dn01…") || !slices.Contains(written, "dn12…") {
		t.Errorf("it says %q", written)
	}
}
