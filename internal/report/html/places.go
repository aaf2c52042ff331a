package html

import (
	"encoding/base64"
	"slices"

	"github.com/marshalbench/marshalbench/internal/report/outline"
)

// A page lists each place once, and gives each finding a set of bits that says which are
// its own. So hundreds of findings with thousands of places each stay small, and the
// script can still list and filter them all. Without it, a finding shows its first few.

// placesListed is how many places of a finding are listed without the script.
const placesListed = 10

// placesOf returns the places of a report. Only one of its sections has any.
func placesOf(r outline.Report) outline.Places {
	for _, s := range r.Sections {
		for _, block := range s.Blocks {
			places, ok := block.(outline.Places)
			if ok {
				return places
			}
		}
	}
	return nil
}

// A placeList is what the template needs to show a finding's places.
type placeList struct {
	// Bits is the set of their indexes in base64, where index i is bit i%8 of byte i/8.
	Bits  string
	First outline.Places
	// More counts those that First leaves out.
	More int
}

func listPlaces(all outline.Places, indexes []int) placeList {
	bits := make([]byte, slices.Max(indexes)/8+1)
	for _, i := range indexes {
		bits[i/8] |= 1 << (i % 8)
	}
	// The standard alphabet has a +, which takes five bytes in an attribute.
	list := placeList{Bits: base64.RawURLEncoding.EncodeToString(bits)}
	for _, i := range indexes[:min(len(indexes), placesListed)] {
		list.First = append(list.First, all[i])
	}
	list.More = len(indexes) - len(list.First)
	return list
}
