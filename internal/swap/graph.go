package swap

// reachable returns the nodes of a graph that some nodes lead to, those included.
func reachable[Node comparable](from []Node, next func(Node) []Node) []Node {
	var found []Node
	isFound := map[Node]bool{}
	add := func(nodes []Node) {
		for _, node := range nodes {
			if !isFound[node] {
				isFound[node] = true
				found = append(found, node)
			}
		}
	}
	add(from)
	for visited := 0; visited != len(found); visited++ {
		add(next(found[visited]))
	}
	return found
}
