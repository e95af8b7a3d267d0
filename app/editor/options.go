package editor

import (
	"maps"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// Options is the form of a script's options, with a field for each parameter that it declares. It runs nothing.
type Options struct {
	app.Compo
	Source   string
	Settings param.Settings
	// Hide, if set, says which options have no field.
	Hide     func(param.Spec) bool
	OnChange func(app.Context, param.Settings)

	specs    []param.Spec // of the last source that had no fault, so that fields stay while a line is half typed
	asked    string       // the source that was last sent
	upToDate bool         // specs are those of Source
	job      client.Job
}

// OnMount implements app.Mounter.
func (o *Options) OnMount(ctx app.Context) { o.OnUpdate(ctx) }

// OnUpdate implements app.Updater.
func (o *Options) OnUpdate(ctx app.Context) {
	if o.asked == o.Source {
		return
	}
	o.asked = o.Source
	o.upToDate = false
	client.Ask(ctx, &o.job, protocol.CheckScript, o.Source, func(specs []param.Spec, err error) {
		if err == nil { // the editor shows a fault
			o.specs = specs
			o.upToDate = true
		}
	})
}

// OnDismount implements app.Dismounter.
func (o *Options) OnDismount() { o.job.Cancel() }

// undeclared returns the keys that have a value and no parameter, as after a parameter is renamed.
func undeclared(settings param.Settings, specs []param.Spec) []string {
	var keys []string
	for _, spec := range specs {
		keys = append(keys, spec.Key)
	}
	return slices.DeleteFunc(settings.Keys(), func(key string) bool { return fault.Match(key, keys) >= 0 })
}

// Declared returns a copy of the settings with only those that have a parameter.
func Declared(settings param.Settings, specs []param.Spec) param.Settings {
	kept := maps.Clone(settings)
	for _, key := range undeclared(settings, specs) {
		delete(kept, key)
	}
	return kept
}

// Render implements app.Composer.
func (o *Options) Render() app.UI {
	shown := slices.Clone(o.specs)
	if len(shown) > 0 { // the script's own come before the limit on steps
		shown = append(shown[1:], shown[0])
	}
	if o.Hide != nil {
		shown = slices.DeleteFunc(shown, o.Hide)
	}
	stale := undeclared(o.Settings, o.specs)
	remove := func(ctx app.Context) { o.OnChange(ctx, Declared(o.Settings, o.specs)) }
	return app.Div().Class("stack").Body(
		ui.Form(shown, o.Settings, o.OnChange),
		ui.If(o.upToDate && len(stale) > 0, func() app.UI {
			return ui.Notice("warning", "Set, but not declared in the script: "+strings.Join(stale, ", ")+".",
				ui.Button("trash", "Remove", remove).Class("small")).Class("warning")
		}),
	)
}
