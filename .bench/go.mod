module wbpsm/bench

go 1.26.0

require (
	github.com/qmuntal/stateless v1.7.2
	wbpsm v0.0.0
)

require github.com/agnivade/levenshtein v1.2.2 // indirect

replace wbpsm => ../
