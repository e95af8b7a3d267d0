package ops

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"io"

	"localitylab/algo/scenario"
	"localitylab/algo/units"
	"localitylab/wasm/protocol"
)

// A packed scenario is its JSON, gzipped, in base64 for addresses. gzip's checksum shows one that was cut off.

func init() {
	handle(protocol.Pack, pack)
	handle(protocol.Unpack, func(c *Call, packed protocol.Blob) (*protocol.Document, error) {
		return unpack(c, packed, scenario.MaxFileBytes)
	})
	handle(protocol.UnpackLink, func(c *Call, packed protocol.Blob) (*protocol.Document, error) {
		return unpack(c, packed, protocol.MaxLinkBytes)
	})
}

func pack(c *Call, d *protocol.Document) (protocol.Bytes, error) {
	s, err := c.Scenario(d)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	text := base64.NewEncoder(base64.RawURLEncoding, &packed)
	zipped := gzip.NewWriter(text)
	_, err = io.Copy(zipped, c.Read("Packing the scenario", protocol.NewBlob(scenario.Encode(s))))
	err = errors.Join(err, zipped.Close(), text.Close())
	return packed.Bytes(), err
}

func unpack(c *Call, packed protocol.Blob, limit int) (*protocol.Document, error) {
	var text []byte
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, c.Read("Opening the scenario", packed)))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(unzipped, int64(limit)+1))
	}
	switch {
	case errors.Is(err, context.Canceled):
		return nil, err
	case err != nil:
		return nil, &scenario.Error{
			Problem: "the link was cut off or changed on its way",
			Mend:    "ask its sender for the scenario as a file, and drop that on this page",
		}
	case len(text) > limit:
		return nil, &scenario.Error{
			Problem: "the link unpacks to too much: the limit is " + units.Bytes(limit).String(),
			Mend:    "ask its sender for the scenario as a file",
		}
	}
	return c.parse(bytes.NewReader(text))
}
