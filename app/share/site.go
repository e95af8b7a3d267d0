package share

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/fault"
	"localitylab/app/manual"
	"localitylab/app/route"
	"localitylab/app/store"
	"localitylab/app/ui"
)

// published is the copy of the site that others use, if this one is on the user's own computer.
var published string

const publishedKey = "setting/published"

// Recall reads the published copy that was named on an earlier visit, and returns what puts it to use. It blocks.
func Recall() (use func()) {
	address := storedAddress()
	return func() {
		if Local(route.Site()) { // elsewhere it may have come with a backup, and no field would show it
			published = address
		}
	}
}

func storedAddress() string {
	record, _ := store.Get(publishedKey) // without it, the user is asked again
	address, _ := Published(record.Text)
	return address
}

// Reachable reports whether others can open the links of ForOthers.
func Reachable() bool { return published != "" || !Local(route.Site()) }

// ForOthers moves a link from this site to the published copy, if the user has named one.
func ForOthers(link string) string {
	return cmp.Or(published, route.Site()) + strings.TrimPrefix(link, route.Site())
}

// SiteField asks for the published copy, if others cannot reach this one.
func SiteField(others string, changed func()) app.UI {
	choose := func(ctx app.Context, typed string) (err error) {
		published = ""
		if strings.TrimSpace(typed) != "" {
			published, err = Published(typed)
		}
		record := store.Record{Key: publishedKey, Text: published}
		ctx.Async(func() { _ = store.Put(record) }) // if saving fails, the address lasts for this visit
		changed()
		return err
	}
	return ui.If(Local(route.Site()), func() app.UI {
		return app.Div().Class("stack").Body(
			&ui.Field{
				Label: "Where " + others + " open Locality Lab", Value: published, Placeholder: "https://",
				Help: "This copy is on your own computer, where they cannot reach it.", OnChange: choose,
			},
			manual.Link("hosting", "Publishing a copy"),
		)
	})
}

// Local reports whether an address can be opened only on the computer that has it.
func Local(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return true
	}
	host := strings.ToLower(u.Hostname())
	return host == "" || host == "::1" || host == "0.0.0.0" ||
		strings.HasPrefix(host, "127.") || strings.HasSuffix("."+host, ".localhost")
}

// Published reads the address of a copy of the site that others can open, as a person types or pastes it.
func Published(typed string) (string, error) {
	address, _, _ := strings.Cut(strings.TrimSpace(typed), "#")
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || Local(address) {
		return "", &fault.Error{
			Problem: "others cannot open this address", Fix: "give one such as https://example.org/lab/",
		}
	}
	return u.String(), nil
}
