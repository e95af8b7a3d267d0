package formats

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"localitylab/algo/internal/pq"
	"localitylab/algo/scenario"
	"localitylab/algo/sorting"
	"localitylab/algo/units"
)

// sparkHost is the executors of one machine that came and went together.
type sparkHost struct {
	name           string
	slots          int
	added, removed int64

	busy   pq.Heap // the slots that have been used, by when they came free
	busyAt pq.Index
}

// take books the slot that has been free longest until a time, and returns since when it was free.
func (h *sparkHost) take(until int64) int64 {
	slot, since := int32(len(h.busy)), h.added
	if len(h.busy) < h.slots {
		h.busyAt = append(h.busyAt, 0)
	} else {
		slot, since = h.busy[0].ID, int64(h.busy[0].Key)
	}
	h.busyAt.Set(&h.busy, slot, float64(until))
	return since
}

// together is the share of the run within which executors that join and leave count as doing so at once.
const together = 0.01

// findHosts lists the executors that were there during the jobs. Of one whose own event is missing, the attempts tell.
func (r *sparkRun) findHosts() {
	ran := map[string][]period{}
	for _, a := range r.launched {
		r.addExecutor(a.Executor, sparkExecutor{host: a.Host})
		ran[a.Executor] = append(ran[a.Executor], period{float64(a.Launch), float64(a.Finish)})
	}
	r.hostOf = map[string]*sparkHost{}
	names, latest := uniqueNames{}, map[string]*sparkHost{}
	near := func(a, b int64) bool { return math.Abs(float64(a-b)) <= together*float64(r.end-r.first) }
	ids := slices.Collect(maps.Keys(r.executors))
	sorting.Func(ids, naturalOrder)
	for _, id := range ids {
		x := r.executors[id]
		added, removed := max(x.added, r.first), min(cmp.Or(max(x.removed, 0), r.end), r.end)
		if ran[id] == nil && (x.cores <= 0 || removed <= added) {
			continue
		}
		slots := int(float64(x.cores) / max(r.taskCPUs, 1))
		if slots <= 0 {
			slots = max(1, mostAtOnce(ran[id]))
		}
		h := latest[x.host]
		if h == nil || !near(h.added, added) || !near(h.removed, removed) {
			h = &sparkHost{name: names.take(cmp.Or(x.host, "executor")), added: added}
			latest[x.host], r.hosts = h, append(r.hosts, h)
		}
		h.slots = min(h.slots+min(slots, scenario.MaxSlots), scenario.MaxSlots)
		h.added, h.removed = min(h.added, added), max(h.removed, removed, added+1)
		r.hostOf[id] = h
	}
}

// nodes lists the hosts. Those that were there for the last launch stay, so that a slower run can finish too.
func (r *sparkRun) nodes(bandwidth float64) (nodes []scenario.Node) {
	last := r.launched[len(r.launched)-1]
	for _, h := range r.hosts {
		n := scenario.Node{
			ID: h.name, Kind: scenario.Host, Slots: h.slots, Bandwidth: units.Rate(bandwidth),
			Joins: r.since(h.added),
		}
		if h.removed < last.Launch && h != r.hostOf[last.Executor] {
			n.Leaves = r.since(h.removed)
		}
		nodes = append(nodes, n)
	}
	return nodes
}

func (r *sparkRun) since(moment int64) units.Seconds { return seconds(float64(moment - r.first)) }

// traffic estimates the bytes that cross a host's link while a task of a stage fetches its share.
func (r *sparkRun) traffic(run *stageRun, slots float64) float64 {
	var bytes, senders float64
	for _, source := range run.from {
		bytes += source.written
		senders += float64(len(source.tasks))
	}
	hosts, tasks := float64(len(r.hosts)), float64(len(run.tasks))
	sharing := max(1, min(tasks, slots)/max(1, min(hosts, senders)))
	return float64(bytes/tasks*(1-1/hosts)) * sharing
}

// The links that are inferred stay within those that clusters have: 1 to 100 Gbps.
const slowestLink, fastestLink = 125e6, 12.5e9

// fetchTimes returns the bandwidth at which the shuffles take as long as tasks waited for them, or 0 if there were
// none between hosts, and how long a task of each stage then fetches, in milliseconds. Spark fetches while it computes,
// so only that wait depends on the network.
func (r *sparkRun) fetchTimes() (bandwidth float64, times map[*stageRun]float64) {
	var slots, bytes, waited float64
	for _, h := range r.hosts {
		slots += float64(h.slots)
	}
	times = map[*stageRun]float64{}
	for _, run := range r.runs {
		times[run] = r.traffic(run, slots)
		for _, a := range run.tasks {
			bytes += times[run]
			waited += float64(max(a.Read.Wait, 0)) / 1000
		}
	}
	if bytes == 0 {
		return 0, nil
	}
	const step = slowestLink / 10
	bandwidth = math.Round(min(max(bytes/waited, slowestLink), fastestLink)/step) * step
	for run, bytes := range times {
		times[run] = math.Round(bytes / bandwidth * 1000)
	}
	return bandwidth, times
}
