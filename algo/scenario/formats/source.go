package formats

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"

	"localitylab/algo/internal/scan"
	"localitylab/algo/progress"
	"localitylab/algo/units"
)

// Limits on what is read. Each format also has a largest file.
const (
	// MaxPiece is the size of the longest line, JSON value or XML tag.
	MaxPiece = 16_000_000
	// MaxRatio is how many times its own size a packed file may unpack to, once it is past ratioFloor.
	// Real dumps and traces stay well below it, and any text that only repeats itself goes above.
	MaxRatio   = 120
	ratioFloor = 32_000_000

	headSize = 1 << 18 // the text that a format is told from
)

// source is a file's text. It reports progress and enforces the limits as it is read.
type source struct {
	text     *bufio.Reader
	stored   *counter // the bytes of the file as given
	clean    *cleanText
	packing  string // "gzip", "zstd" or empty
	step     progress.Step
	progress progress.Hook

	limit    int64 // of the whole text
	ratio    int64 // the most times its size that it may unpack to
	read     int64
	piece    int64 // where the current piece began
	reported int64
	// failure is what stopped the reading. It is reported instead of a parser's error about the broken text.
	failure error
	// cut is set once a packed file has ended too soon. Its text then simply ends.
	cut error
	// mayBeCut is set for a format that is read as far as it goes, even if that is into a character.
	mayBeCut bool
}

type counter struct {
	io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	return n, err
}

func open(file File, hook progress.Hook) (*source, error) {
	s := &source{
		stored:   &counter{Reader: file.Reader},
		step:     progress.Step{Stage: "Reading " + file.Name, Total: file.Size},
		progress: hook,
		ratio:    MaxRatio,
	}
	raw, err := s.unpack(bufio.NewReaderSize(s.stored, 1<<16))
	if err != nil {
		return nil, err
	}
	s.clean = newCleanText(raw)
	s.text = bufio.NewReaderSize(s.clean, headSize)
	return s, nil
}

// maxWindow is the most memory that a zstd file may ask for. It is the default limit of the zstd program.
const maxWindow = 1 << 27

// unpack returns the bytes that a file stands for.
func (s *source) unpack(stored *bufio.Reader) (io.Reader, error) {
	const magicSize = 16
	magic, err := stored.Peek(magicSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var unpacked io.Reader
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		s.packing = "gzip"
		unpacked, err = gzip.NewReader(stored)
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		s.packing = "zstd" // with one decoder, the library starts no goroutine and needs no closing
		unpacked, err = zstd.NewReader(stored, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	default:
		return stored, refuseUnread(magic)
	}
	if err != nil {
		return nil, s.explain(err)
	}
	return untilCut{unpacked, s}, nil
}

// untilCut ends where a packed file is cut short, and notes that in its source.
type untilCut struct {
	io.Reader
	of *source
}

func (u untilCut) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		u.of.cut, err = u.of.explain(err), io.EOF
	}
	return n, err
}

// head returns the start of the text without consuming it.
func (s *source) head() ([]byte, error) {
	head, err := s.text.Peek(headSize)
	if err := refuseUnread(head); err != nil {
		return nil, err
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, errSplitCharacter) {
		return nil, s.explain(err)
	}
	return head, nil
}

// refuseSplit returns an error if the text is known to end inside a character, and may not.
func (s *source) refuseSplit() error {
	if errors.Is(s.clean.err, errSplitCharacter) && !s.mayBeCut {
		return s.explain(s.clean.err)
	}
	return nil
}

// room returns how many more elements a list is likely to get from the rest of the file, if it has so many by now.
func (s *source) room(count int) int {
	const spare, mostGrowth = 1.05, 32
	likely := float64(count) * (float64(spare*float64(s.step.Total)/float64(s.stored.n)) - 1)
	if s.step.Total < s.stored.n { // its size is not known
		likely = float64(count)
	}
	return int(min(max(likely, float64(count/4)), float64(mostGrowth*count)))
}

// nextPiece says that the parser no longer holds what it has read so far.
func (s *source) nextPiece() { s.piece = s.read }

func (s *source) Read(p []byte) (int, error) {
	if s.failure != nil {
		return 0, s.failure
	}
	n, err := s.text.Read(p)
	s.read += int64(n)
	if s.mayBeCut && errors.Is(err, errSplitCharacter) {
		err = io.EOF
	}
	if err != nil && !errors.Is(err, io.EOF) {
		s.failure = s.explain(err)
	} else {
		s.failure = s.check()
	}
	if s.failure != nil {
		return 0, s.failure
	}
	return n, err
}

func (s *source) check() error {
	switch {
	case s.packing != "" && s.read > ratioFloor && s.read > s.ratio*s.stored.n:
		return inputError(0, "if the file is not damaged, unpack it first",
			"the file unpacks to more than the limit of %d times its size", s.ratio)
	case s.read > s.limit:
		return inputError(0, "import a part of it", "the text is longer than the limit of %s for this format",
			formatSize(units.Bytes(s.limit)))
	case s.read-s.piece > MaxPiece:
		return inputError(0, "", "one line or value is longer than the limit of %s", formatSize(MaxPiece))
	case s.progress != nil && s.read-s.reported >= headSize:
		s.reported, s.step.Done = s.read, s.stored.n
		return s.progress(s.step)
	}
	return nil
}

func (s *source) explain(err error) error {
	if errors.Is(err, errSplitCharacter) && s.cut != nil {
		return s.cut
	}
	if errors.Is(err, encoding.ErrInvalidUTF8) || errors.Is(err, errSplitCharacter) {
		return notUTF8(s.clean.lines + 1)
	}
	if s.packing != "" {
		return inputError(0, "copy or pack it again", "the %s file is damaged or cut short (%v)", s.packing, err)
	}
	return err
}

func notUTF8(line int) error {
	return inputError(line, `save the file as UTF-8, which a spreadsheet calls "CSV UTF-8"`, "the text is not UTF-8")
}

// wholeText is the text for a caller that keeps all of it, or none.
type wholeText struct{ *source }

func (w wholeText) Read(p []byte) (int, error) {
	w.nextPiece()
	return w.source.Read(p)
}

// all returns the whole text, in one allocation if the file's size is known and it is not packed.
func (s *source) all() ([]byte, error) {
	text := bytes.NewBuffer(make([]byte, 0, max(0, min(s.step.Total, s.limit))+bytes.MinRead))
	_, err := text.ReadFrom(wholeText{s})
	return text.Bytes(), err
}

// lines calls visit with each line, trimmed and valid only during the call, and its number.
func (s *source) lines(visit func(line []byte, number int) error) error {
	scanner := bufio.NewScanner(s)
	// Reads this large are not copied through the head's buffer.
	scanner.Buffer(make([]byte, 2*headSize), 2*MaxPiece)
	searched := 0 // of a line that is not yet whole
	scanner.Split(func(text []byte, atEOF bool) (int, []byte, error) {
		end := scan.IndexByte(text[searched:], '\n')
		length := searched + end + 1
		switch {
		case end >= 0:
		case atEOF && len(text) > 0:
			length = len(text)
		default:
			searched = len(text)
			return 0, nil, nil
		}
		searched = 0
		return length, text[:length], nil
	})
	for number := 1; scanner.Scan(); number++ {
		s.nextPiece()
		if err := visit(bytes.TrimSpace(scanner.Bytes()), number); err != nil {
			return err
		}
	}
	return scanner.Err()
}
