// Package packaging holds the scripts that build the packages, and the tests of their quick parts.
//
// It is part of the application's interior, not of the offered API.
package packaging
