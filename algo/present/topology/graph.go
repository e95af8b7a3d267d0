package topology

import (
	"cmp"
	"slices"

	"localitylab/algo/present/plot"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/edit"
	"localitylab/algo/units"
)

// The largest workload that is drawn as a graph. Past it the lines tell nothing, and a table does better.
const (
	MaxTasks   = 500
	MaxObjects = 1500
	MaxEdges   = 4000
	maxBends   = 20_000 // points at which long edges cross layers
)

// Graph is a workload laid out in layers: each task comes after what it reads or waits for, and before what it makes.
type Graph struct {
	tasks, objects []*vertex
	frames         []*vertex // each is around the tasks that a stage has in one layer
	edges          []*edge
	flat           bool // no task waits for another, so there is a layer of objects and one of tasks
	compact        bool // objects are marks without names, and tasks have no notes
	whole          bool // for a file: each box is as wide as its name, and no object is a mark
	upright        bool // the layers are columns
	layerCount     int
	bounds         plot.Box
}

type vertex struct {
	Ref
	note    string
	group   int       // its connected component, numbered as first met
	readers int       // of an object
	members []*vertex // of a frame
	frame   *vertex   // of a task in a stage
	layer   int
	box     plot.Box
}

type edge struct {
	Ref
	from, to *vertex
	// route has the ends, and between them where the edge enters and leaves each layer that it crosses.
	route []plot.Point
}

// Drawable reports whether a workload is small enough for a graph.
func Drawable(s *scenario.Scenario) bool {
	tasks, edges := len(s.Tasks), 0
	for i := range s.Tasks {
		edges += len(s.Tasks[i].Inputs) + len(s.Tasks[i].Outputs) + len(s.Tasks[i].After)
	}
	for _, stage := range s.Stages {
		edges += len(stage.From)
	}
	for _, job := range drawnJobs(s) {
		tasks += job.Reduces
	}
	return tasks <= MaxTasks && len(s.Data) <= MaxObjects && edges <= MaxEdges &&
		(!s.HasGraph() || connect(s).bends() <= maxBends)
}

// drawnJobs returns the jobs whose reduces are drawn as a stage, since other tasks may come after them.
func drawnJobs(s *scenario.Scenario) []scenario.Job {
	if !s.HasGraph() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Jobs), func(job scenario.Job) bool { return job.Reduces == 0 })
}

// withReduces returns the tasks and the stages, with those that drawnJobs stand for.
func withReduces(s *scenario.Scenario) ([]scenario.Task, []scenario.Stage) {
	tasks, stages := slices.Clone(s.Tasks), edit.Stages(s)
	for _, job := range drawnJobs(s) {
		maps, reduces := job.ID+"/maps", job.ID+"/reduces"
		stages = append(stages, scenario.Stage{ID: maps}, scenario.Stage{ID: reduces, From: []string{maps}})
		for i := range tasks {
			if tasks[i].Job == job.ID {
				tasks[i].Stage = maps
			}
		}
		for i := range job.Reduces {
			tasks = append(tasks, scenario.Task{ID: edit.ReduceName(job.ID, i), Work: job.ReduceWork, Stage: reduces})
		}
	}
	return tasks, stages
}

// connect makes the vertices, in their layers, and the edges. It leaves out an edge to what does not exist.
func connect(s *scenario.Scenario) *Graph {
	g := &Graph{flat: !s.HasGraph()}
	tasks, stages := withReduces(s)
	objectCalled, taskCalled, members := map[string]*vertex{}, map[string]*vertex{}, map[string][]*vertex{}
	for _, o := range s.Data {
		objectCalled[o.ID] = &vertex{Ref: Ref{Thing: Object, Name: o.ID}, note: units.FormatBytes(float64(o.Size))}
		g.objects = append(g.objects, objectCalled[o.ID])
	}
	for _, t := range tasks {
		taskCalled[t.ID] = &vertex{Ref: Ref{Thing: Task, Name: t.ID}, note: units.FormatSeconds(float64(t.Work))}
		g.tasks = append(g.tasks, taskCalled[t.ID])
		members[t.Stage] = append(members[t.Stage], taskCalled[t.ID])
	}
	for i, t := range tasks {
		for _, name := range t.Inputs {
			g.addEdge(Ref{Thing: Reading, Name: name, On: t.ID}, objectCalled[name], g.tasks[i])
		}
		for _, name := range t.Outputs {
			g.addEdge(Ref{Thing: Making, Name: name, On: t.ID}, g.tasks[i], objectCalled[name])
		}
		for _, name := range t.After {
			g.addEdge(Ref{Thing: Following, Name: name, On: t.ID}, taskCalled[name], g.tasks[i])
		}
	}
	g.assignLayers(stages, members)
	g.addFrames(stages, members)
	return g
}

func (g *Graph) addEdge(r Ref, from, to *vertex) {
	if from == nil || to == nil {
		return
	}
	g.edges = append(g.edges, &edge{Ref: r, from: from, to: to})
	if r.Thing == Reading {
		from.readers++
	}
}

// addFrames frames each stage, and gives it one edge from each stage that it fetches from.
func (g *Graph) addFrames(stages []scenario.Stage, members map[string][]*vertex) {
	first, last := map[string]*vertex{}, map[string]*vertex{}
	for _, stage := range stages {
		tasks := members[stage.ID]
		slices.SortStableFunc(tasks, func(a, b *vertex) int { return cmp.Compare(a.layer, b.layer) })
		var frame *vertex
		for _, task := range tasks {
			if frame == nil || frame.layer != task.layer {
				frame = &vertex{Ref: Ref{Thing: Stage, Name: stage.ID}, layer: task.layer}
				g.frames = append(g.frames, frame)
			}
			task.frame, frame.members = frame, append(frame.members, task)
			first[stage.ID], last[stage.ID] = tasks[0].frame, frame
		}
	}
	for _, stage := range stages {
		for _, source := range stage.From {
			g.addEdge(Ref{Thing: Shuffle, Name: source, On: stage.ID}, last[source], first[stage.ID])
		}
	}
}

// bends counts the points at which edges cross layers. The edges from one vertex share theirs.
func (g *Graph) bends() (count int) {
	most := map[*vertex]int{}
	for _, e := range g.edges {
		more := max(e.to.layer-e.from.layer-1-most[e.from], 0)
		most[e.from] += more
		count += more
	}
	return count
}

// numberGroups finds the connected components by spreading the least number along the edges.
func (g *Graph) numberGroups() {
	vertices := slices.Concat(g.tasks, g.objects, g.frames)
	for i, v := range vertices {
		v.group = i
	}
	for spreading := true; spreading; {
		spreading = false
		for _, e := range g.edges {
			if e.from.group != e.to.group {
				least := min(e.from.group, e.to.group)
				e.from.group, e.to.group = least, least
				spreading = true
			}
		}
	}
	numbers := map[int]int{}
	for _, v := range vertices {
		if _, met := numbers[v.group]; !met {
			numbers[v.group] = len(numbers)
		}
		v.group = numbers[v.group]
	}
}

// Bounds returns the box around everything.
func (g *Graph) Bounds() plot.Box { return g.bounds }

// Stops lists the tasks, then the objects.
func (g *Graph) Stops() []Stop {
	var stops []Stop
	for _, v := range slices.Concat(g.tasks, g.objects) {
		stops = append(stops, Stop{Ref: v.Ref, Box: v.box})
	}
	return stops
}
