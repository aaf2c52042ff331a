package wire

import (
	"encoding/binary"
	"time"
)

// A Turn asks for a [Slice] of calls on the documents that were loaded last.
//
// A run has thousands of turns, so a turn and its slice have a form of their own:
// a zero where other messages have their count of parts, and then a few 64-bit
// numbers. That needs neither JSON nor memory, so a worker can count the
// library's allocations across all turns of a fork.
type Turn struct {
	// Calls is the number of calls to make.
	Calls int
	// LeadIn is how many of the first are also timed by themselves. They refill the
	// processor's caches, which other workers have used since the last turn.
	LeadIn int
	// Overrun is how many more calls may be made, so that the slice does not end during a garbage collection.
	Overrun int
	// Last asks for what all turns together have allocated.
	Last bool
}

// SendTurn writes a turn.
func (c *Conn) SendTurn(t Turn) error {
	return c.sendFigures(uint64(t.LeadIn), uint64(t.Calls), uint64(t.Overrun), figureOf(t.Last))
}

// ReceiveTurn reads the next message if it is a turn.
func (c *Conn) ReceiveTurn() (t Turn, ok bool, err error) {
	var f [4]uint64
	ok, err = c.receiveFigures(f[:])
	return Turn{LeadIn: int(f[0]), Calls: int(f[1]), Overrun: int(f[2]), Last: f[3] != 0}, ok, err
}

// SendSlice answers a turn in which no call failed.
func (c *Conn) SendSlice(s Slice) error {
	return c.sendFigures(
		uint64(s.Calls), uint64(s.Elapsed), uint64(s.LeadIn), uint64(s.Stalled), uint64(s.Between),
		s.Bytes, s.Allocs, uint64(s.Collections), figureOf(s.Collecting),
	)
}

// ReceiveSlice reads the next message if it is a slice.
func (c *Conn) ReceiveSlice() (s Slice, ok bool, err error) {
	var f [9]uint64
	ok, err = c.receiveFigures(f[:])
	s = Slice{
		Calls:       int(f[0]),
		Elapsed:     time.Duration(f[1]),
		LeadIn:      time.Duration(f[2]),
		Stalled:     time.Duration(f[3]),
		Between:     time.Duration(f[4]),
		Bytes:       f[5],
		Allocs:      f[6],
		Collections: int(f[7]),
		Collecting:  f[8] != 0,
	}
	return s, ok, err
}

func figureOf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (c *Conn) sendFigures(figures ...uint64) error {
	c.writeSize(0)
	for _, f := range figures {
		_, _ = c.w.Write(binary.LittleEndian.AppendUint64(c.w.AvailableBuffer(), f)) // Flush returns the error
	}
	return c.w.Flush()
}

// receiveFigures reads the next message if it has the short form, and else leaves it unread.
func (c *Conn) receiveFigures(figures []uint64) (ok bool, err error) {
	const countSize = 4
	if head, err := c.r.Peek(countSize); err != nil || binary.LittleEndian.Uint32(head) != 0 {
		return false, err
	}
	message, err := c.r.Peek(countSize + 8*len(figures))
	if err != nil {
		return false, err
	}
	for i := range figures {
		figures[i] = binary.LittleEndian.Uint64(message[countSize+8*i:])
	}
	_, err = c.r.Discard(len(message))
	return true, err
}
