package topology

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/plottest"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

var window = Options{Width: 800, Height: 400}

// racks returns racks of hosts, in sites if sites is above 0.
func racks(sites, racksEach, hostsEach int) (nodes []scenario.Node) {
	for s := range max(sites, 1) {
		site := ""
		if sites > 0 {
			site = fmt.Sprint("s", s)
			nodes = append(nodes, scenario.Node{ID: site, Kind: scenario.Site})
		}
		for r := range racksEach {
			rack := fmt.Sprint(site, "r", r)
			nodes = append(nodes, scenario.Node{ID: rack, Kind: scenario.Rack, Parent: site})
			for h := range hostsEach {
				nodes = append(nodes, scenario.Node{
					ID: fmt.Sprint(rack, "h", h), Kind: scenario.Host, Parent: rack, Slots: 2,
				})
			}
		}
	}
	return nodes
}

func arranged(t interface{ Fatal(...any) }, nodes []scenario.Node, o Options) *Map {
	m, err := Arrange(&scenario.Scenario{Nodes: nodes}, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// anyTopology has every level optional, and its nodes in any order.
func anyTopology(t *rapid.T) *Map {
	var nodes []scenario.Node
	parents := []string{""}
	for _, kind := range []scenario.Kind{scenario.Site, scenario.Rack, scenario.Host} {
		var added []string
		for i := range rapid.IntRange(0, 14).Draw(t, "count") {
			added = append(added, fmt.Sprint(kind, i))
			nodes = append(nodes, scenario.Node{
				ID:     added[i],
				Kind:   kind,
				Parent: rapid.SampledFrom(parents).Draw(t, "parent"),
			})
		}
		parents = append(parents, added...)
	}
	o := Options{
		Width:    rapid.Float64Range(300, 1500).Draw(t, "width"),
		Height:   400,
		MostHeld: rapid.IntRange(0, 20).Draw(t, "held"),
	}
	return arranged(t, rapid.Permutation(nodes).Draw(t, "order"), o)
}

func encloses(outer, inner plot.Box) bool {
	return outer.Contains(inner.X, inner.Y) && outer.Contains(inner.X+inner.W, inner.Y+inner.H)
}

func TestNodesLieInTheirParentsAndClearOfEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyTopology(t)
		for i, n := range m.topology.Nodes {
			if !encloses(m.cell(n.Parent).box, m.cells[i].box) {
				t.Fatalf("%s sticks out of its parent", n.Name)
			}
			for j, other := range m.topology.Nodes[:i] {
				if other.Parent == n.Parent && overlap(m.cells[i].box, m.cells[j].box) {
					t.Fatalf("%s overlaps %s", n.Name, other.Name)
				}
			}
		}
	})
}

func TestRoutesFollowWiresAndCrossNoOtherHost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyTopology(t)
		for _, from := range slices.Concat(m.topology.Hosts, m.topology.Sites) {
			for _, to := range m.topology.Hosts {
				if from != to {
					checkRoute(t, m, from, to)
				}
			}
		}
	})
}

func checkRoute(t *rapid.T, m *Map, from, to model.NodeID) {
	route := m.route(from, to)
	first, last := route[0], route[len(route)-1]
	if !m.cells[from].box.Contains(first.X, first.Y) || !m.cells[to].box.Contains(last.X, last.Y) {
		t.Fatalf("the route from %s to %s begins or ends elsewhere: %v", m.name(from), m.name(to), route)
	}
	for i := 1; i < len(route); i++ {
		stretch := Between(route[i-1], route[i])
		if stretch.W > 1e-9 && stretch.H > 1e-9 {
			t.Fatalf("the route from %s to %s cuts a corner: %v", m.name(from), m.name(to), route)
		}
		for _, host := range m.topology.Hosts {
			if host != from && host != to && overlap(stretch, m.cells[host].box) {
				t.Fatalf("the route from %s to %s crosses %s", m.name(from), m.name(to), m.name(host))
			}
		}
	}
}

func TestArrowKeysReachEveryNode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stops := anyTopology(t).Stops()
		reached := slices.Clone(stops[:min(len(stops), 1)])
		for i := 0; i < len(reached); i++ {
			for _, way := range []plot.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				if next := Toward(stops, reached[i], way.X, way.Y); !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
		if len(reached) != len(stops) {
			t.Fatalf("reached %d of %d nodes", len(reached), len(stops))
		}
	})
}

func texts(s *Scene) (all []string) {
	for _, shape := range s.Shapes {
		if shape.Kind == plot.KindText {
			all = append(all, shape.Text)
		}
	}
	return all
}

func TestAFrameIsSmallAtEveryZoom(t *testing.T) {
	const mostShapes = 2500
	for name, nodes := range map[string][]scenario.Node{
		"racks": racks(0, 50, 40), "sites": racks(20, 50, 18), "one rack": racks(0, 1, 5000),
	} {
		m := arranged(t, nodes, window)
		seen := map[Detail]bool{}
		for c := Fit(m.Bounds(), 800, 400); c.Zoom < maxZoom; c = c.Zoomed(m.Bounds(), 1.2, 400, 200) {
			seen[m.Sight(c).Detail] = true
			if n := len(m.Draw(c, nil, Look{}).Shapes); n == 0 || n > mostShapes {
				t.Errorf("%s at zoom %.3f: %d shapes", name, c.Zoom, n)
			}
		}
		if !seen[Everything] || !seen[Racks] && !seen[Sites] {
			t.Errorf("%s was seen only at the levels %v", name, seen)
		}
	}
}

func TestASummaryCountsItsHostsAndTheirLoad(t *testing.T) {
	m := arranged(t, racks(0, 4, 500), window)
	live := &Live{Nodes: []Activity{{Name: "r1", Busy: Tally{model.NodeLocal: 200, model.Remote: 50}}}}
	got := strings.Join(texts(m.Draw(Fit(m.Bounds(), 800, 400), live, Look{})), "|")
	if want := "r1|500 hosts|25% busy"; !strings.Contains(got, want) {
		t.Errorf("%q is not in %q", want, got)
	}
}

func TestASmallTopologyGivesItsLimits(t *testing.T) {
	nodes := []scenario.Node{
		{ID: "s", Kind: scenario.Site, Storage: new(units.Bytes(3e9))},
		{ID: "h", Kind: scenario.Host, Parent: "s", Bandwidth: 50e6},
	}
	m := arranged(t, nodes, window)
	written := texts(m.Draw(Fit(m.Bounds(), 800, 400), nil, Look{}))
	for _, want := range []string{"empty, with room for 3 GB", "50 MB/s"} {
		if !slices.Contains(written, want) {
			t.Errorf("%q is not among %q", want, written)
		}
	}
}

func TestWhatIsDrawnCanBePointedAt(t *testing.T) {
	m := arranged(t, racks(0, 2, 1), window)
	live := &Live{
		Nodes: []Activity{
			{Name: "r0h0", Held: 1, Copies: []Chip{{Name: "b1"}}, Running: []Attempt{{Index: 7, Task: "m1", Slot: 1}}},
		},
		Flows: []Flow{{Index: 3, From: "r0h0", To: "r1h0", Data: "b2", Progress: 0.5}},
	}
	scene := m.Draw(Fit(m.Bounds(), 800, 400), live, Look{})
	want := map[string]Ref{
		"r1": {Thing: Node, Name: "r1"}, "r1h0": {Thing: Node, Name: "r1h0"}, "b1": {
			Thing: Replica,
			Name:  "b1",
			On:    "r0h0",
		},
		"m1": {Thing: Running, Name: "m1", On: "r0h0", Index: 7}, "b2": {Thing: Transfer, Name: "b2", Index: 3},
	}
	for _, shape := range scene.Shapes {
		if ref, wanted := want[shape.Text]; wanted {
			if got := scene.At(plot.Point{X: shape.X + 2, Y: shape.Y}, func(Ref) bool { return true }).Ref; got != ref {
				t.Errorf("at %q is %+v", shape.Text, got)
			}
			delete(want, shape.Text)
		}
	}
	if len(want) > 0 {
		t.Errorf("not drawn: %v", want)
	}
}

func TestZoomingKeepsThePointUnderThePointer(t *testing.T) {
	world := plot.Box{W: 5000, H: 3000}
	before := Fit(world, 800, 400)
	after := before.Zoomed(world, 2, 300, 100)
	was, is := (300-before.X)/before.Zoom, (300-after.X)/after.Zoom
	if math.Abs(was-is) > 1e-9 || after.Zoom != 2*before.Zoom {
		t.Errorf("the point moved from %v to %v", was, is)
	}
	if !after.Panned(world, 1e6, -1e6).sees(world) {
		t.Error("panning lost the picture")
	}
}

func TestLongNamesKeepTheirEnds(t *testing.T) {
	if got := chipFont.FitEnd("blk_1073741825", 32); got != "…825" {
		t.Errorf("got %q", got)
	}
}

func TestAGraphKeepsGroupsTogether(t *testing.T) {
	s := &scenario.Scenario{Data: []scenario.Object{{ID: "even"}, {ID: "odd"}}}
	for i := range 20 {
		s.Tasks = append(s.Tasks, scenario.Task{ID: fmt.Sprint(i), Inputs: []string{s.Data[i%2].ID}})
	}
	g := NewGraph(s, window)
	for i, task := range g.tasks {
		if left := Centre(task.box).X < g.bounds.W/2; left != (i%2 == 0) {
			t.Errorf("task %d stands with the other group", i)
		}
	}
	if g.colour(g.objects[0]) == g.colour(g.objects[1]) {
		t.Error("two groups have one colour")
	}
}

func BenchmarkDraw2000Hosts(b *testing.B) {
	m := arranged(b, racks(0, 50, 40), window)
	c := Fit(m.Bounds(), 800, 400).Zoomed(m.Bounds(), 4, 400, 200)
	for b.Loop() {
		m.Draw(c, nil, Look{})
	}
}

// The windows are those of a small laptop, with and without a notice above the picture.
func TestGroupsKeepTheirNamesInALowWindow(t *testing.T) {
	for _, nodes := range [][]scenario.Node{racks(0, 10, 20), racks(0, 40, 60)} {
		for height := 200.0; height <= 260; height += 5 {
			m := arranged(t, nodes, Options{Width: 766, Height: height, MostHeld: 12})
			scene := m.Draw(Fit(m.Bounds(), 766, height), nil, Look{})
			if err := plottest.Legible(scene.Picture); err != nil || !slices.Contains(texts(scene), "r9") {
				t.Errorf("%d nodes in %v pixels: %v, or r9 is missing", len(nodes), height, err)
			}
		}
	}
}
