package protocol

// Pack makes a document into the text that a link or a single file carries.
var Pack = Op[*Document, Bytes]{Name: "pack"}

// Unpack is the reverse of Pack.
var Unpack = Op[Blob, *Document]{Name: "unpack"}

// UnpackLink is Unpack with the lower limit that suits what anyone can send.
var UnpackLink = Op[Blob, *Document]{Name: "unpackLink"}

// MaxLinkBytes is the most that the scenario in a link may unpack to.
const MaxLinkBytes = 16 << 20
