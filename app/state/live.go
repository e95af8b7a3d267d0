package state

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Live is a part of a view that is rendered again on each change among the topics, while the components
// around it are not: a clock's reading, a progress bar.
func (s *State) Live(topics Topic, render func() app.UI) app.UI {
	return &fence{State: s, Topics: topics, Content: render}
}

// fence stops the rendering that go-app would pass from live to all its ancestors.
type fence struct {
	app.Compo
	State   *State
	Topics  Topic
	Content func() app.UI

	stop func()
}

func (f *fence) OnMount(ctx app.Context) {
	f.stop = ctx.PreventUpdate
}

func (f *fence) Render() app.UI {
	return &live{Content: f.Content, fence: f}
}

type live struct {
	app.Compo
	Content func() app.UI

	fence *fence
}

func (l *live) OnMount(ctx app.Context) {
	l.fence.State.Watch(ctx, l.fence.Topics, func(app.Context) { l.fence.stop() })
}

func (l *live) Render() app.UI {
	return l.Content()
}
