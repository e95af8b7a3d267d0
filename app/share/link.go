// Package share makes and reads links, and holds the dialog that offers a link, an embed or a file.
package share

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"localitylab/algo/scenario"
	"localitylab/algo/units"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// The keys of an address that describe a scenario.
const (
	scenarioKey  = "scenario" // packed
	exampleKey   = "example"
	schedulerKey = "scheduler"
	momentKey    = "t"
)

// MaxLink is the length of the longest link that is made. Browsers take more, but little that carries links does.
const MaxLink = 32_000

// Link is what the address says about a scenario.
type Link struct {
	packed, example, scheduler, moment string
}

// Linked reads the address. The zero Link means that it names no scenario.
func Linked() Link {
	l := Link{route.Get(scenarioKey), route.Get(exampleKey), route.Get(schedulerKey), route.Get(momentKey)}
	if l.packed == "" && l.example == "" {
		return Link{}
	}
	return l
}

// ExampleLink names an example.
func ExampleLink(name string) Link {
	return Link{example: name, scheduler: route.Get(schedulerKey), moment: route.Get(momentKey)}
}

// Forget takes the scenario out of the address, once the address no longer describes what is open.
func Forget() {
	route.Remove(scenarioKey, exampleKey, schedulerKey, momentKey)
}

// Others are the values of the address that describe neither its scenario nor an embed.
func Others() url.Values {
	return route.Without(scenarioKey, exampleKey, schedulerKey, momentKey, "embed", "panels", "controls", "theme")
}

// Document reads the link's scenario. It blocks.
func (l Link) Document() (*protocol.Document, error) {
	d, err := l.scenario()
	if err == nil && l.scheduler != "" && l.scheduler != d.Scenario.Scheduler {
		d = d.WithScheduler(l.scheduler, nil)
	}
	return d, err
}

func (l Link) scenario() (*protocol.Document, error) {
	if l.packed != "" {
		return client.Call(context.Background(), client.Main(), protocol.UnpackLink, protocol.NewBlob([]byte(l.packed)), nil)
	}
	s, err := examples.Open(l.example)
	return protocol.NewDocument(s), err
}

// Moment is where the link puts the clock.
func (l Link) Moment() float64 {
	seconds, err := strconv.ParseFloat(l.moment, 64)
	if err != nil || !(seconds >= 0 && seconds < state.End) {
		return state.End
	}
	return seconds
}

// Pack makes a document into text for Address. It blocks.
func Pack(d *protocol.Document) (string, error) {
	packed, err := client.Call(context.Background(), client.Main(), protocol.Pack, d, nil)
	return string(packed), err
}

// errTooLong is the refusal to make a link.
var errTooLong = &scenario.Error{
	Problem: "this scenario is too long for a link: the limit is " + units.FormatCount(MaxLink) + " characters",
	Mend:    "send it as a file instead",
}

// Address is the page's address with a packed scenario, a moment and other values. The scenario comes last,
// so that a link that is cut off anywhere after its start is noticed.
func Address(packed string, moment float64, others url.Values) string {
	pairs := strings.Split(strings.ReplaceAll(others.Encode(), "%2C", ","), "&")
	if i := slices.Index(pairs, "embed=1"); i > 0 {
		pairs[0], pairs[i] = pairs[i], pairs[0] // where a reader of the HTML looks for it
	}
	if moment != state.End {
		pairs = append(pairs, momentKey+"="+strconv.FormatFloat(moment, 'f', -1, 64))
	}
	pairs = slices.DeleteFunc(append(pairs, scenarioKey+"="+packed), func(pair string) bool { return pair == "" })
	return route.Site() + "#" + strings.Join(pairs, "&")
}
