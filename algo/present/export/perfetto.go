package export

import (
	"io"
	"math"
	"strconv"

	"localitylab/algo/analysis/explain"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/report"
)

// event is an entry of the Trace Event Format. Times are whole microseconds, so that slices that touch or
// nest still do after a reader has rounded them.
type event struct {
	Name     string         `json:"name"`
	Category string         `json:"cat,omitempty"`
	Phase    string         `json:"ph"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Time     float64        `json:"ts"`
	Duration *float64       `json:"dur,omitempty"`
	Args     map[string]any `json:"args,omitempty"`
}

// track is a row of a node, whose slices never overlap.
type track struct {
	node model.NodeID
	kind string
	row  int32
}

type perfetto struct {
	r       *replay.Replay
	facts   graphFacts
	out     io.Writer
	err     error
	threads map[track]int
	rows    map[track]*rows // by the track of row 0
}

// countedLinks is how many of the busiest links get a counter.
const countedLinks = 16

// Perfetto writes the JSON Trace Event Format, which Perfetto opens. Each node is a process. Its threads are
// its slots, the transfers to it and its outages; a last process holds the use of the busiest links.
func Perfetto(w io.Writer, r *replay.Replay, settings string, hook progress.Hook) error {
	about, err := report.JSON(map[string]any{"settings": settings})
	if err != nil {
		return err
	}
	p := perfetto{r: r, facts: newGraphFacts(r), out: w, threads: map[track]int{}, rows: map[track]*rows{}}
	links := len(r.Model.Nodes) + 1
	p.write(`{"displayTimeUnit":"ms","otherData":`+string(about)+`,"traceEvents":[`, event{
		Name: "process_name", Phase: "M", Process: links, Args: named("Link use (%)"),
	})
	for n := range r.Model.Nodes {
		p.add(event{Name: "process_name", Phase: "M", Process: n + 1, Args: named(r.Model.Nodes[n].Name)})
	}
	if err := each(len(r.Trace.Attempts), hook, p.attempt); err != nil {
		return err
	}
	if err := each(len(r.Trace.Transfers), hook, p.transfer); err != nil {
		return err
	}
	for _, f := range r.Model.Failures {
		if end := min(f.Until, r.Trace.End); f.At <= end {
			p.slice(p.freeTrack(f.Node, "down", f.At, end), event{Name: "down", Category: "outage"}, f.At, end)
		}
	}
	for _, o := range r.Model.Outages() {
		p.outage(links, r.Model.OutageName(o), o, r.Trace.End)
	}
	for _, link := range r.Busiest(countedLinks) {
		usage := r.Usage(link)
		err := each(len(usage.Times), hook, func(i int) {
			use := map[string]any{"use": math.Round(usage.Shares[i]*1000) / 10}
			p.add(event{
				Name: r.LinkName(link), Phase: "C", Process: links, Time: microseconds(usage.Times[i]), Args: use,
			})
		})
		if err != nil {
			return err
		}
	}
	if p.err == nil {
		_, p.err = io.WriteString(w, "\n]}\n")
	}
	return p.err
}

func named(name string) map[string]any { return map[string]any{"name": name} }

func microseconds(seconds float64) float64 { return math.Round(seconds * 1e6) }

func (p *perfetto) attempt(i int) {
	a := &p.r.Trace.Attempts[i]
	on := track{a.Host, "slot", a.Slot}
	args := map[string]any{
		"outcome": a.Outcome.String(), "locality": a.Locality.String(), "why": explain.Reason(p.r, int32(i)),
	}
	for k, fact := range p.facts.of(i) {
		if fact != "" {
			args[p.facts.names[k]] = fact
		}
	}
	p.slice(on, event{Name: p.r.Model.Tasks[a.Task].Name, Category: "attempt", Args: args}, a.Start, a.End)
	ready := replay.FetchEnd(a)
	if ready > a.Start {
		p.slice(on, event{Name: "fetching", Category: "phase"}, a.Start, ready)
	}
	if ready < a.End {
		p.slice(on, event{Name: "computing", Category: "phase"}, ready, a.End)
	}
}

func (p *perfetto) transfer(i int) {
	t := &p.r.Trace.Transfers[i]
	name := explain.Title(p.r, report.Event{Kind: report.TransferEvent, Index: int32(i)})
	args := map[string]any{"purpose": t.Purpose.String(), "outcome": t.Outcome.String(), "bytes": t.Carried}
	p.slice(p.freeTrack(t.To, "incoming", t.Start, t.End), event{Name: name, Category: "transfer", Args: args}, t.Start,
		t.End)
}

// rows holds the rows of one kind at one node, by when each is free.
type rows struct {
	free pq.Heap
	at   pq.Index
}

// freeTrack books a row for a spell, adding one if all are taken.
func (p *perfetto) freeTrack(node model.NodeID, kind string, from, to float64) track {
	t := track{node: node, kind: kind}
	if p.rows[t] == nil {
		p.rows[t] = &rows{}
	}
	r := p.rows[t]
	if len(r.free) > 0 && r.free[0].Key <= from {
		t.row = r.free[0].ID
	} else {
		t.row = int32(len(r.at))
		r.at = append(r.at, 0)
	}
	r.at.Set(&r.free, t.row, to)
	return t
}

func (p *perfetto) slice(on track, e event, from, to float64) {
	e.Process = int(on.node) + 1
	e.Thread = p.threads[on]
	if e.Thread == 0 {
		// Perfetto takes a thread whose id is a process's for that process's main thread.
		e.Thread = len(p.r.Model.Nodes) + 2 + len(p.threads)
		p.threads[on] = e.Thread
		name := on.kind + " " + strconv.Itoa(int(on.row)+1)
		p.add(event{Name: "thread_name", Phase: "M", Process: e.Process, Thread: e.Thread, Args: named(name)})
	}
	e.Phase = "X"
	e.Time = microseconds(from)
	e.Duration = new(microseconds(to) - microseconds(from))
	p.add(e)
}

func (p *perfetto) add(e event) { p.write(",", e) }

func (p *perfetto) write(before string, e event) {
	if p.err != nil {
		return
	}
	var text []byte
	text, p.err = report.JSON(e)
	if p.err == nil {
		_, p.err = p.out.Write(append([]byte(before+"\n"), text...))
	}
}

// outage adds a counter that is 1 while a link or a router is down.
func (p *perfetto) outage(process int, name string, o model.Outage, end float64) {
	for down, time := range [...]float64{o.Until, o.At} {
		if time <= end {
			state := map[string]any{"down": down}
			p.add(event{Name: name, Phase: "C", Process: process, Time: microseconds(time), Args: state})
		}
	}
}
