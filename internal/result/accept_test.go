package result

import "testing"

func TestANewPlaceIsAcceptedOnlyForARandomOrder(t *testing.T) {
	at := func(path string) *Result {
		findings := []Finding{{Explanation: VaryingOrder, Path: path}, {Explanation: "writes another string", Path: path}}
		return &Result{Workloads: []Workload{{Checks: []Check{{Findings: findings}}}}}
	}
	r := at("/new")
	r.Accept(at("/old"))
	if findings := r.Workloads[0].Checks[0].Findings; !findings[0].Accepted || findings[1].Accepted {
		t.Errorf("got %+v", findings)
	}
}
