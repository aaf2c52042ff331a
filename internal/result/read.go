package result

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// Read reads a stored result. It ignores unknown fields, and refuses a newer format.
func Read(path string) (*Result, error) {
	const advice = "give a file that marshalbench wrote with -o FILE.json"
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("there is no such file; " + advice)
	} else if err != nil {
		return nil, err
	}
	// A newer format may have changed any other field.
	var head struct{ Format int }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, fmt.Errorf("it is cut off, or not a result (%w); %s", err, advice)
	}
	if head.Format > Format {
		return nil, fmt.Errorf("it has format %d, and this marshalbench reads up to %d; upgrade it", head.Format, Format)
	}
	r := new(Result)
	if err := json.Unmarshal(data, r); err != nil || head.Format < 1 || len(r.Workloads) == 0 {
		return nil, errors.New("it is not a result; " + advice)
	}
	return r, nil
}
