package chart

import "unicode/utf8"

// The room that text takes, in pixels.
const (
	lineHeight     = 14
	characterWidth = 6.6
)

// A Label is where a name stands, in pixels from its mark. A name to the right of
// the mark starts there, and one to the left ends there.
type Label struct{ DX, DY int }

// Left reports whether the name is to the left of its mark.
func (l Label) Left() bool { return l.DX < 0 }

// Far reports whether it takes a line to show which mark the name belongs to.
func (l Label) Far() bool { return l.DY != 0 }

// A box is the room that a name or a mark takes on its line.
type box struct{ left, right, middle float64 }

func (a box) overlaps(b box) bool {
	return a.left < b.right && b.left < a.right && max(a.middle-b.middle, b.middle-a.middle) < lineHeight-1
}

// freeLabel returns the nearest place for a trace's name that covers least of
// the marks, and of the names before it.
func (p Plot) freeLabel(i int) Label {
	var best Label
	least := -1
	for dy := 0; dy <= p.Height/2; dy += lineHeight / 2 {
		dx := 9
		if dy > 0 {
			dx = 16
		}
		for _, l := range []Label{{dx, -dy}, {-dx, -dy}, {dx, dy}, {-dx, dy}} {
			if n := p.collisions(i, l); least < 0 || n < least {
				best = l
				least = n
			}
			if least == 0 {
				return best
			}
		}
	}
	return best
}

// collisions scores a place for the i'th name, the lower the better. Leaving the plot costs
// most, then covering a name, then a mark. It adds up several widths, from a phone's to a desktop's.
func (p Plot) collisions(i int, l Label) int {
	n := 0
	for _, width := range []float64{270, 350, 440} {
		own := p.Traces[i].name(l, width)
		if own.left < 0 || own.right > width+12 || own.middle < 0 || own.middle > float64(p.Height-lineHeight/2) {
			n += 3
		}
		for j, other := range p.Traces {
			if own.overlaps(other.mark(width)) {
				n++
			}
			if j < i && own.overlaps(other.name(other.Label, width)) {
				n += 2
			}
		}
	}
	return n
}

func (t Trace) mark(width float64) box {
	const radius = 5
	x := width * float64(t.Last().X) / 100
	return box{x - radius, x + radius, float64(t.Last().Y)}
}

func (t Trace) name(l Label, width float64) box {
	start := width*float64(t.Last().X)/100 + float64(l.DX)
	length := characterWidth * float64(utf8.RuneCountInString(t.Name))
	if l.Left() {
		start -= length
	}
	return box{start, start + length, float64(t.Last().Y + l.DY)}
}
