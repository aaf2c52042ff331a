package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// A listedOption is an option as list prints it.
type listedOption struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Decodes bool   `json:"decodes"`
	Encodes bool   `json:"encodes"`
	// Auto is set if the configuration auto may change it.
	Auto bool `json:"auto"`
	// OnIn has the ids of the configurations in which it is on.
	OnIn []string `json:"on_in"`
}

// An optionListing is all that list prints for one library. Its JSON form is the output of --format json.
type optionListing struct {
	// ID is that of the first configuration that has the options.
	ID      string         `json:"id"`
	Options []listedOption `json:"options"`
}

// newOptionListing lists the options that an id can name.
func newOptionListing(id string) (optionListing, error) {
	c, err := catalog.Parse(id)
	if err != nil {
		return optionListing{}, err
	}
	alike := lists.Filter(catalog.Listed(), func(other catalog.Candidate) bool { return other.Adapter() == c.Adapter() })
	hasAuto := slices.ContainsFunc(alike, func(other catalog.Candidate) bool { return other.ID().IsAuto() })
	all := optionListing{ID: alike[0].ID().String(), Options: []listedOption{}}
	for _, o := range c.Options() {
		listed := listedOption{
			Name: o.Name, Summary: o.Summary, Decodes: o.Decodes, Encodes: o.Encodes, Auto: hasAuto && o.Searchable, OnIn: []string{},
		}
		for _, config := range alike {
			if !config.ID().IsAuto() && !config.Value(o.Name).Off {
				listed.OnIn = append(listed.OnIn, config.ID().String())
			}
		}
		all.Options = append(all.Options, listed)
	}
	return all, nil
}

func (all optionListing) writeText(w io.Writer) error {
	if len(all.Options) == 0 {
		_, err := fmt.Fprintf(w, "%s has no options.\n", all.ID)
		return err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Options of %s\n", all.ID)
	for _, o := range all.Options {
		fmt.Fprintln(&b, o.lines())
	}
	fmt.Fprintf(&b, "\nID:%s turns an option on, and ID:%[1]s=false turns it off.\n", all.Options[0].Name)
	if slices.ContainsFunc(all.Options, func(o listedOption) bool { return o.Auto }) {
		fmt.Fprintf(&b, "* marks those that %s/auto may change.\n", all.ID)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (o listedOption) lines() string {
	autoMark := " "
	if o.Auto {
		autoMark = "*"
	}
	heading := fmt.Sprintf("  %s %s", autoMark, o.Name)
	if len(o.OnIn) > 0 {
		heading += " (on in " + strings.Join(o.OnIn, ", ") + ")"
	}
	return heading + "\n" + terminal.Wrap("        ", o.Summary)
}
