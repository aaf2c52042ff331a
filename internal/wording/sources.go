package wording

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// OtherSources says that the calls of some libraries are not swapped, and how to include them.
func OtherSources(names []string) string {
	titles := lists.Map(names, func(name string) string { return candidate.ID{Name: name}.Title() })
	return fmt.Sprintf("Your calls of %s are swapped only if --from names %s",
		strings.Join(titles, " and "), strings.Join(names, ","))
}
