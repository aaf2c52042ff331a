package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
)

// A Conn carries messages. A message is a count of parts, then each part as its
// length and its bytes; counts and lengths are 32 bits, little-endian. The first
// part is a header, and the others are blobs, which may hold any bytes. A header is
// JSON unless it comes from [Conn.SendOutcomes].
type Conn struct {
	// BeforeLargePart, if set, is called before memory is taken for a part of [LargeDocument] bytes or more.
	BeforeLargePart func()

	r *bufio.Reader
	w *bufio.Writer
}

// NewConn returns a connection that reads from r and writes to w.
func NewConn(r io.Reader, w io.Writer) *Conn {
	const pipeSize = 64 << 10
	return &Conn{r: bufio.NewReaderSize(r, pipeSize), w: bufio.NewWriterSize(w, pipeSize)}
}

// LargeDocument is the size from which the host and the workers take care of the memory that a document needs.
const LargeDocument = 8 << 20

// minSharedSize is the size from which a blob is compared with others, to share their memory.
const minSharedSize = 256 << 10

// A Header is the first part of a message.
type Header interface{ Request | Reply }

// Send writes one message.
func Send[H Header](c *Conn, header H, blobs ...[]byte) error {
	head, err := json.Marshal(header)
	if err != nil {
		return err
	}
	return c.sendParts(head, blobs)
}

func (c *Conn) sendParts(head []byte, blobs [][]byte) error {
	c.writeSize(1 + len(blobs))
	if err := c.writePart(head); err != nil {
		return err
	}
	for _, blob := range blobs {
		if err := c.writePart(blob); err != nil {
			return err
		}
	}
	return c.w.Flush()
}

// Receive reads one message. It returns [io.EOF] if the other side has closed.
// A large blob that equals a known one, or an earlier one, shares its memory.
func Receive[H Header](c *Conn, known ...[]byte) (header H, blobs [][]byte, err error) {
	parts, err := c.readSize()
	if err != nil {
		return header, nil, err
	}
	head, err := c.readPart(nil, nil)
	if err != nil {
		return header, nil, err
	}
	if err := parseHeader(head, &header); err != nil {
		return header, nil, fmt.Errorf("reading a message header: %w", err)
	}
	for range parts - 1 {
		blob, err := c.readPart(known, blobs)
		if err != nil {
			return header, nil, err
		}
		blobs = append(blobs, blob)
	}
	return header, blobs, nil
}

func parseHeader[H Header](head []byte, header *H) (err error) {
	reply, isReply := any(header).(*Reply)
	outcomes, hasOnlyOutcomes := bytes.CutPrefix(head, []byte{outcomesMark})
	if isReply && hasOnlyOutcomes {
		reply.Outcomes, err = parseOutcomes(outcomes)
		return err
	}
	return json.Unmarshal(head, header)
}

func (c *Conn) writeSize(n int) {
	// A bufio.Writer keeps its first error for the next write or flush.
	_, _ = c.w.Write(binary.LittleEndian.AppendUint32(c.w.AvailableBuffer(), uint32(n)))
}

func (c *Conn) writePart(part []byte) error {
	if len(part) > math.MaxInt32 {
		return fmt.Errorf("cannot send %d bytes at once: the limit is 2 GB", len(part))
	}
	c.writeSize(len(part))
	_, err := c.w.Write(part)
	return err
}

func (c *Conn) readSize() (int, error) {
	var b [4]byte
	if _, err := io.ReadFull(c.r, b[:]); err != nil {
		return 0, err
	}
	n := binary.LittleEndian.Uint32(b[:])
	if n > math.MaxInt32 {
		return 0, fmt.Errorf("a message claims a size of %d", n)
	}
	return int(n), nil
}

// readPart reads a part. If it is large and equals one of the known or earlier
// blobs, that blob is returned and nothing is allocated.
func (c *Conn) readPart(known, earlier [][]byte) ([]byte, error) {
	size, err := c.readSize()
	if err != nil {
		return nil, err
	}
	var prefix []byte
	if size >= minSharedSize {
		prefix, err = c.readCommonPrefix(size, slices.Concat(known, earlier))
		if err != nil || len(prefix) == size {
			return prefix, err
		}
	}
	if size >= LargeDocument && c.BeforeLargePart != nil {
		c.BeforeLargePart()
	}
	part := make([]byte, size)
	copy(part, prefix)
	_, err = io.ReadFull(c.r, part[len(prefix):])
	return part, err
}

// readCommonPrefix reads a part of the given size, a buffer at a time, for as long
// as it equals one of the others. It returns what it has read, as a slice of that other.
func (c *Conn) readCommonPrefix(size int, others [][]byte) (prefix []byte, err error) {
	for len(prefix) < size {
		start := len(prefix)
		chunk, err := c.r.Peek(min(size-start, c.r.Size()))
		if err != nil {
			return nil, err
		}
		end := start + len(chunk)
		others = slices.DeleteFunc(others, func(other []byte) bool {
			return len(other) != size || !bytes.Equal(other[start:end], chunk)
		})
		if len(others) == 0 {
			break
		}
		prefix = others[0][:end:end]
		_, _ = c.r.Discard(len(chunk)) // cannot fail, since the chunk is buffered
	}
	return prefix, nil
}
