package gantt_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/watchtest"
	"localitylab/algo/present/gantt/viewport"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/plottest"
	"localitylab/public/examples"
)

func TestTextIsLegibleAtAnySize(t *testing.T) {
	for _, name := range []string{"three-racks", "grid-random", "small-jobs", "pipelines"} {
		w := watchtest.Run(t, examples.Must(name), "")
		rapid.Check(t, func(t *rapid.T) {
			window := viewport.Window{
				Width: rapid.Float64Range(300, 1400).Draw(t, "width"), Height: rapid.Float64Range(100, 600).Draw(t, "height"),
			}
			if err := plottest.Legible(w.Gantt(window).Picture()); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		})
	}
}

func TestHostsKeepThePartOfTheirNamesThatDiffers(t *testing.T) {
	var hosts []string
	for i := range 3 {
		hosts = append(hosts, fmt.Sprintf(`{"id": "dn0%d.hadoop.example.org", "kind": "host"}`, i+1))
	}
	w := watchtest.Text(t, `{"version": 1, "nodes": [`+strings.Join(hosts, ",")+`]}`, "")
	for width, want := range map[float64]string{336: "dn02…", 1000: "dn02.hadoop.example.org"} {
		written := plottest.Texts(w.Gantt(viewport.Window{Width: width, Height: 200}).Picture())
		if !slices.Contains(written, want) {
			t.Errorf("%q is not among %q", want, written)
		}
	}
}

func TestTwoLongReducesAmong200HostsAreNamedBars(t *testing.T) {
	w := watchtest.Text(t, `{"version": 1, "topology": {"generator": "cluster", "racks": 10, "hosts": 20},
		"workload": {"generator": "mapreduce", "input": "100GB", "reduces": 2}}`, "hadoop")
	chart := w.Gantt(viewport.Window{Width: 740, Height: 210})
	p, found := chart.Picture(), map[int32]bool{}
	for _, s := range p.Shapes {
		if s.Kind != plot.KindText || !chart.LaneArea.Contains(s.X, s.Y) {
			continue
		}
		picked, _ := chart.Pick(plot.Point{X: s.X, Y: s.Y})
		task := w.Model.Tasks[w.Trace.Attempts[picked.Index].Task]
		if task.Reduce && strings.HasPrefix(s.Text, task.Name+" on ") && p.Hit(s.X, s.Y).H >= 11 {
			found[picked.Index] = true
		}
	}
	if err := plottest.Legible(p); err != nil || len(found) != 2 {
		t.Errorf("%d reduces are among %q; %v", len(found), plottest.Texts(p), err)
	}

	// The ten racks are equally tall, and whatever can be picked at a height is in the rack that is there.
	for _, height := range []float64{150, 210, 330, 600} {
		chart := w.Gantt(viewport.Window{Width: 740, Height: height})
		area, seen := chart.LaneArea, map[int32]bool{}
		for y := 0.25; y < area.H; y += 0.5 {
			picked, _ := chart.Pick(plot.Point{X: area.X + 0.9*area.W, Y: area.Y + y})
			if picked.Kind == "" {
				continue
			}
			seen[picked.Index] = true
			host := w.Model.Nodes[w.Trace.Attempts[picked.Index].Host]
			if beside := fmt.Sprint("r", 1+int(10*y/area.H)); w.Model.Nodes[host.Rack].Name != beside {
				t.Fatalf("at a height of %v, a bar of %s is beside %s", height, host.Name, beside)
			}
		}
		if len(seen) != 2 {
			t.Errorf("at a height of %v, %d reduces can be picked", height, len(seen))
		}
	}
}

func TestTheLegendOfATaskGraphDoesNotSpeakOfReduces(t *testing.T) {
	written := plottest.Texts(watchtest.Text(t, watchtest.Graph, "").Gantt(viewport.Window{Width: 800}).Picture())
	if !slices.Contains(written, "no input") || strings.Contains(strings.Join(written, " "), "reduce") {
		t.Errorf("it says %q", written)
	}
}
