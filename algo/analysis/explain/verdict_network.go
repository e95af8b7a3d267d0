package explain

import (
	"cmp"
	"fmt"
	"slices"

	"localitylab/algo/analysis/replay"
	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
	"localitylab/algo/units"
)

// network names the link that limited the path's transfers at most of some evenly spaced moments.
func (d *diagnosis) network() string {
	const moments = 16 // each costs a solution of the network
	waits := slices.Clone(d.by[report.Link])
	sorting.Func(waits, func(a, b segment) int { return cmp.Compare(a.from, b.from) })
	waited := total(waits)
	limited := map[model.LinkID]int{}
	longest := map[model.LinkID]segment{} // of the waits that a link limited
	worst := model.LinkID(model.None)
	stalled := 0  // moments without a route
	passed := 0.0 // the length of the waits before waits[0]
	for i := range moments {
		into := float64(waited * (float64(i) + 0.5) / moments)
		for len(waits) > 1 && into-passed >= waits[0].length() {
			passed += waits[0].length()
			waits = waits[1:]
		}
		transfer, time := waits[0].event.Index, waits[0].from+into-passed
		link := d.r.Bottleneck(transfer, time).Limit
		if d.r.Stalled(transfer, time) {
			stalled++
			continue
		}
		limited[link]++
		if waits[0].length() >= longest[link].length() {
			longest[link] = waits[0]
		}
		if limited[link] > limited[worst] {
			worst = link
		}
	}
	held := " held it back: " + chain + " waited for data for " + d.share(waited)
	text := resourceName(d.r, worst) + held
	switch {
	case stalled > limited[worst]:
		return resourceName(d.r, model.None) + held + ", above all while no route led to it."
	case worst == model.None:
		return text + ", above all on latency."
	}
	d.witness = crossing(d.r, longest[worst].event.Index, worst)
	if d.r.Model.PerTransfer(worst) {
		return fmt.Sprintf("%s, limited most by %s, which caps each transfer.", text, d.r.LinkName(worst))
	}
	return fmt.Sprintf("%s, limited most by %s, which was %s used over the run.",
		text, d.r.LinkName(worst), use(d.r, worst))
}

// crossing leads to a transfer. Its ends do not tell which listed links it crosses, so the label does.
func crossing(r *replay.Replay, transfer int32, link model.LinkID) report.Related {
	note := ""
	if r.Model.IsListed(link) {
		note = ", over " + r.LinkName(link)
	}
	return related(r, report.TransferEvent, transfer, note)
}

// longestOver returns the transfer that lasted longest, of those that crossed a link in use.
func longestOver(r *replay.Replay, link model.LinkID) (longest int32) {
	most := -1.0
	for _, i := range r.Crossing(link) {
		if length := r.Trace.Transfers[i].End - r.Moves(i); length > most {
			longest, most = i, length
		}
	}
	return longest
}

func resourceName(r *replay.Replay, link model.LinkID) string {
	if link != model.None && !r.Model.IsListed(link) && link.Direction() == model.Disk {
		return "A disk"
	}
	return "The network"
}

func use(r *replay.Replay, link model.LinkID) string {
	return units.FormatPercent(min(1, r.Busy(link)/r.Trace.End))
}
