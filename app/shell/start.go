package shell

import (
	"cmp"
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/state"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// firstDocument finds what a visit opens with: the address's scenario, else this tab's, else the one inside a
// single file, else the last one used, else an example. An error comes with the next best. It blocks.
func (p *page) firstDocument(link share.Link) (d *protocol.Document, fault error) {
	inlined := browser.Glue().Get("inlinedScenario").String()
	var sources []func() (*protocol.Document, error)
	if link != (share.Link{}) {
		sources = append(sources, link.Document)
	}
	if route.Get("fresh") == "" {
		sources = append(sources, func() (*protocol.Document, error) { return p.library.Resume(inlined == "") })
		if inlined != "" {
			sources = append(sources, func() (*protocol.Document, error) {
				return client.Call(context.Background(), client.Main(), protocol.Unpack, protocol.NewBlob([]byte(inlined)), nil)
			})
		}
	}
	for _, source := range append(sources, share.ExampleLink(examples.First).Document) {
		d, err := source()
		if fault = cmp.Or(fault, err); d != nil && err == nil {
			return d, fault
		}
	}
	panic(fault) // the first example is part of the program
}

func (p *page) start(ctx app.Context) {
	link := share.Linked()
	ctx.Async(func() {
		theme := savedTheme()
		d, fault := p.firstDocument(link)
		ctx.Dispatch(func(ctx app.Context) {
			p.setTheme(theme)
			p.state, p.fault = state.New(d), fault
			p.state.SetMoment(link.Moment())
			p.library.Keep(p.state)
			p.follow(ctx)
			route.Remove("fresh")
			if route.Get("view") == "" {
				p.showFittingView()
			}
		})
	})
}

// follow keeps the view, the address and the title in step with the document.
func (p *page) follow(ctx app.Context) {
	p.state.Watch(ctx, state.Edited|state.Ran, nil)
	p.library.Watch(ctx, func(app.Context) { p.updateIfSettled() })
	p.state.Always(state.Opened, func() {
		p.fault = nil
		if p.state.Document() != p.linked {
			share.Forget()
			p.showFittingView()
		}
	})
	p.state.Always(state.Edited, func() {
		if !p.state.Peeking() {
			share.Forget()
		}
		p.setTitle()
	})
	p.setTitle()
}

func (p *page) setTitle() {
	title := "Locality Lab"
	if name := p.state.Scenario().Name; name != "" {
		title = name + " · " + title
	}
	app.Window().Get("document").Set("title", title)
}

// showFittingView leaves a view that cannot show the open document.
func (p *page) showFittingView() {
	switch joint, view := p.state.Scenario().Joint != nil, route.View(); {
	case joint:
		route.Show(route.Placement)
	case view == route.Learn:
		route.Show(route.Workbench)
	}
}

// addressChanged opens a link that was pasted into this tab.
func (p *page) addressChanged(ctx app.Context) {
	route.Read()
	link := share.Linked()
	if p.state == nil || link == (share.Link{}) {
		return
	}
	ctx.Async(func() {
		d, err := link.Document()
		ctx.Dispatch(func(app.Context) {
			if p.fault = err; err != nil {
				return
			}
			p.linked = d
			p.state.Peek(d)
			p.state.SetMoment(link.Moment())
			if route.Get("view") == "" {
				p.showFittingView()
			}
		})
	})
}
