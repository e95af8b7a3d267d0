package activity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/watchtest"
	"localitylab/algo/param"
	"localitylab/algo/present/activity"
	"localitylab/algo/present/gantt/viewport"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/plottest"
	"localitylab/algo/present/topology"
	"localitylab/algo/scenario"
	"localitylab/public/examples"
)

func (s shown) file(t rapid.TB, width float64) *plot.Picture {
	f, err := topology.NewFile(s.lists, laptop, width)
	if err != nil {
		t.Fatal(err)
	}
	live := activity.New(s.Model).Take(s.Replay, s.Trace.End/2, f.Sight(), topology.Focus{})
	return f.Picture(live)
}

// checkFiles wants every node, task and object named in each file that shows it.
func (s shown) checkFiles(t rapid.TB, width float64) {
	var nodes, hosts, tasks, objects, attempts []string
	for _, n := range s.lists.Nodes {
		nodes = append(nodes, n.ID)
	}
	for _, r := range s.lists.Routers {
		nodes = append(nodes, r.ID)
	}
	for _, id := range s.Model.Hosts {
		hosts = append(hosts, s.Model.Nodes[id].Name)
	}
	for _, task := range s.lists.Tasks {
		tasks = append(tasks, task.ID)
	}
	for _, o := range s.lists.Data {
		objects = append(objects, o.ID)
	}
	for _, a := range s.Trace.Attempts {
		attempts = append(attempts, s.Model.Tasks[a.Task].Name)
	}
	if len(attempts) > 400 {
		attempts = nil
	}
	chart := s.Gantt(viewport.Window{Width: max(width, plot.ColumnWidth), Height: 200, Whole: true})
	graph := topology.GraphFile(s.lists, laptop, width, nil)
	for name, err := range map[string]error{
		"topology": plottest.Whole(s.file(t, width).Captioned(""), nodes...),
		"workload": plottest.Whole(graph, slices.Concat(tasks, objects)...),
		"chart":    plottest.Whole(chart.Picture(), slices.Concat(hosts, attempts)...),
	} {
		if err != nil {
			t.Errorf("the %s of %s at width %.0f: %v", name, s.lists.Name, width, err)
		}
	}
}

func TestFilesOfTheExamplesHaveEveryName(t *testing.T) {
	all := []*scenario.Scenario{ring(), longNames(), withTopology("leaf-spine", nil)}
	for _, name := range []string{"three-racks", "grid-one-many", "rack-loss", "pipelines"} {
		all = append(all, examples.Must(name))
	}
	for _, given := range all {
		s := show(t, given)
		s.checkFiles(t, 0)
		s.checkFiles(t, plot.ColumnWidth)
	}
}

func TestTheLoadsOfAnUplinkStayClearOfItsSite(t *testing.T) {
	s := show(t, examples.Must("grid-random"))
	f, err := topology.NewFile(s.lists, laptop, plot.ColumnWidth)
	if err != nil {
		t.Fatal(err)
	}
	p, loads := f.Picture(activity.New(s.Model).Take(s.Replay, 50, f.Sight(), topology.Focus{})), 0
	for _, text := range p.Shapes {
		if !strings.HasSuffix(text.Text, "↑") && !strings.HasSuffix(text.Text, "↓") {
			continue
		}
		loads++
		a := text.Letters()
		for _, b := range p.Shapes {
			if b.Kind == plot.KindRect && a.X < b.X+b.W && b.X < a.X+a.W && a.Y-1 < b.Y+b.H && b.Y < a.Y+a.H+1 {
				t.Errorf("%q touches the box at %.0f, %.0f", text.Text, b.X, b.Y)
			}
		}
	}
	if loads < 4 {
		t.Errorf("only %d loads are written", loads)
	}
}

func TestFilesHaveNamesOfAnyLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := func(kind string) string {
			return kind + strings.Repeat(".Wide", rapid.IntRange(0, 9).Draw(t, kind))
		}
		site, rack, host, router := name("site"), name("rack"), name("host"), name("router")
		object, task, stage := name("object"), name("task"), name("stage")
		s := &scenario.Scenario{
			Version: 1, Routers: []scenario.Router{{ID: router}},
			Links: []scenario.Link{{ID: "link", From: site, To: router}},
			Nodes: []scenario.Node{{ID: site, Kind: scenario.Site}, {ID: rack, Kind: scenario.Rack, Parent: site}},
		}
		for i := range rapid.IntRange(1, 14).Draw(t, "hosts") {
			host, object := fmt.Sprint(host, i), fmt.Sprint(object, i)
			s.Nodes = append(s.Nodes, scenario.Node{ID: host, Kind: scenario.Host, Parent: rack})
			s.Data = append(s.Data, scenario.Object{ID: object, Size: 100, At: []string{host}})
			s.Tasks = append(s.Tasks,
				scenario.Task{ID: fmt.Sprint(task, i), Work: 1, Inputs: []string{object}, Stage: stage})
		}
		shown{watchtest.Run(t, s, "workqueue"), s}.checkFiles(t, rapid.SampledFrom([]float64{0, 336}).Draw(t, "width"))
	})
}

func TestFilesOfThousandsOfHostsSayWhatEachLabelCovers(t *testing.T) {
	s := show(t, withTopology("cluster", param.Settings{"racks": "50", "hosts": "40"}))
	var racks []string
	for i := range 50 {
		racks = append(racks, fmt.Sprint("r", i+1))
	}
	if err := plottest.Whole(s.file(t, plot.ColumnWidth).Captioned(""), racks...); err != nil {
		t.Error(err)
	}

	p := s.Gantt(viewport.Window{Width: plot.ColumnWidth, Height: 420, Whole: true}).Picture()
	if err := plottest.Whole(p); err != nil {
		t.Error(err)
	}
	// Each range of hosts begins with the rack after that which ended the one before.
	texts, next := plottest.Texts(p), 1
	for i, text := range texts {
		var last int
		if n, _ := fmt.Sscanf(text, "to r%dh40\n", &last); n == 1 && strings.HasSuffix(text, "h40") {
			if want := fmt.Sprintf("r%dh1", next); texts[i-1] != want {
				t.Errorf("%q %q does not begin at %s", texts[i-1], text, want)
			}
			next = last + 1
		}
	}
	if next != 51 {
		t.Errorf("the ranges end before rack %d: %q", next, texts)
	}
}
