package learn

import (
	"testing"

	"localitylab/app/autosave"
	"localitylab/internal/fixture"
)

func TestEveryStoredKeyIsInAFixture(t *testing.T) {
	const files = "../e2e/testdata/*.json"
	fixture.CheckKeys[answer](t, fixture.Records(t, files, autosave.Answers.Heading))
	fixture.CheckKeys[ownLesson](t, fixture.Records(t, files, autosave.Lessons.Heading))
	fixture.CheckKeys[storedDraft](t, fixture.Records(t, files, autosave.Outlines.Heading))
}
