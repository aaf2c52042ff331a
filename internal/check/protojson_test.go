package check

import (
	"reflect"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

func TestOnlyTheWhiteSpaceOfMessagesIsDropped(t *testing.T) {
	type holder struct {
		Message *structpb.Struct
		Plain   map[string]int
	}
	const want = `{"Message":{"a":[1,2],"b":1},"Plain":{"a":1,"b":2}}`
	const got = `{"Message":{"a":[1, 2], "b":2},"Plain":{"a":1, "b":2}}`
	var paths []string
	for _, m := range withoutSpacesOfMessages(shape.Of(reflect.TypeFor[holder]()), mismatches(diff.JSON([]byte(want), []byte(got)))) {
		paths = append(paths, m.Path)
	}
	if wantPaths := []string{"/Message/b", "/Plain"}; !reflect.DeepEqual(paths, wantPaths) {
		t.Errorf("got mismatches at %q, want them at %q", paths, wantPaths)
	}
}
