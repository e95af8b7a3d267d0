package topology

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/plottest"
	"localitylab/algo/scenario"
)

// anyGraph draws tasks that wait only for earlier ones. Stages are runs of tasks, which may wait for each other.
func anyGraph(t *rapid.T) *scenario.Scenario {
	s := &scenario.Scenario{Data: []scenario.Object{{ID: "in"}}}
	for i := range rapid.IntRange(1, 30).Draw(t, "tasks") {
		task := scenario.Task{ID: fmt.Sprint("t", i), Outputs: []string{fmt.Sprint("o", i)}}
		for range rapid.IntRange(0, 2).Draw(t, "inputs") {
			task.Inputs = append(task.Inputs, rapid.SampledFrom(s.Data).Draw(t, "input").ID)
		}
		if i > 0 && rapid.Bool().Draw(t, "ordered") {
			task.After = []string{rapid.SampledFrom(s.Tasks).Draw(t, "after").ID}
		}
		if run := i / 3; run%2 == 1 {
			task.Stage = fmt.Sprint("s", run)
			if run > 1 && i%3 == 0 {
				s.Stages = append(s.Stages, scenario.Stage{ID: task.Stage, From: []string{fmt.Sprint("s", run-2)}})
			}
		}
		s.Tasks, s.Data = append(s.Tasks, task), append(s.Data, scenario.Object{ID: task.Outputs[0]})
	}
	return s
}

func TestEdgesGoForwardAndNothingIsCovered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := NewGraph(anyGraph(t), Options{Width: 800, Height: rapid.Float64Range(200, 1600).Draw(t, "height")})
		vertices := slices.Concat(g.tasks, g.objects)
		for i, v := range vertices {
			if !g.bounds.Contains(Centre(v.box).X, Centre(v.box).Y) {
				t.Fatalf("%s is out of bounds", v.Name)
			}
			for _, other := range slices.Concat(vertices[:i], g.frames) {
				if other != v.frame && overlap(v.box, other.box) {
					t.Fatalf("%s covers %s", v.Name, other.Name)
				}
			}
		}
		for _, e := range g.edges {
			if e.from.layer >= e.to.layer {
				t.Fatalf("%v goes backward", e.Ref)
			}
			for i := 1; i+2 < len(e.route); i += 2 {
				crossing := Between(e.route[i], e.route[i+1])
				if slices.ContainsFunc(vertices, func(v *vertex) bool { return overlap(v.box, crossing) }) {
					t.Fatalf("%v passes through a vertex", e.Ref)
				}
			}
		}
	})
}

func TestTwoStagesHaveOneEdge(t *testing.T) {
	s := &scenario.Scenario{Stages: []scenario.Stage{{ID: "s1", From: []string{"s0"}}}}
	for i := range 200 {
		s.Tasks = append(s.Tasks, scenario.Task{ID: fmt.Sprint(i), Stage: fmt.Sprint("s", i%2)})
	}
	if g := NewGraph(s, window); len(g.frames) != 2 || len(g.edges) != 1 {
		t.Errorf("got %d frames and %d edges", len(g.frames), len(g.edges))
	}
}

func TestATreeIsDrawnWithoutCrossings(t *testing.T) {
	s := &scenario.Scenario{}
	for i := range 31 {
		n := 1 + i*7%31 // a binary tree, listed out of order
		s.Tasks = append(s.Tasks, scenario.Task{ID: fmt.Sprint(n), After: []string{fmt.Sprint(n / 2)}})
	}
	g := NewGraph(s, window)
	along := func(p plot.Point) float64 {
		position, _ := g.turned(p.X, p.Y)
		return position
	}
	for _, a := range g.edges {
		for _, b := range g.edges {
			swapped := along(a.route[0]) < along(b.route[0]) && along(a.route[1]) > along(b.route[1])
			if a.from.layer == b.from.layer && swapped {
				t.Errorf("%v crosses %v", a.Ref, b.Ref)
			}
		}
	}
}

func TestACycleThatWasTypedIsStillDrawn(t *testing.T) {
	s := &scenario.Scenario{Tasks: []scenario.Task{{ID: "a", After: []string{"b"}}, {ID: "b", After: []string{"a"}}}}
	g := NewGraph(s, window)
	if scene := g.Draw(Fit(g.Bounds(), 800, 400), nil, Look{}); len(scene.Spots) != 2 {
		t.Errorf("got %v", scene.Spots)
	}
}

func TestTheCriticalPathFollowsTheDataBetweenItsTasks(t *testing.T) {
	g := connect(&scenario.Scenario{
		Data: []scenario.Object{{ID: "x"}, {ID: "y"}},
		Tasks: []scenario.Task{
			{ID: "a", Outputs: []string{"x", "y"}}, {ID: "b", Inputs: []string{"x"}}, {ID: "c", Inputs: []string{"y"}},
		},
	})
	critical := g.criticalPath(&Progress{Critical: []string{"a", "c"}})
	for _, e := range g.edges {
		if critical[e.Ref] != (e.Name == "y") {
			t.Errorf("%v: critical is %v", e.Ref, critical[e.Ref])
		}
	}
}

func TestTheNamesOfNarrowStagesDoNotRunTogether(t *testing.T) {
	s := &scenario.Scenario{}
	for i := range 40 {
		s.Tasks = append(s.Tasks, scenario.Task{ID: fmt.Sprint(i), Stage: fmt.Sprint("stage", min(i, 3))})
	}
	g := NewGraph(s, window)
	scene := g.Draw(Fit(g.Bounds(), window.Width, window.Height), nil, Look{})
	if err := plottest.Legible(scene.Picture); err != nil || !slices.Contains(texts(scene), "stage0") {
		t.Errorf("%v, among %q", err, texts(scene))
	}
}
