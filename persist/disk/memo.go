package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Memo remembers the operating system's answers about paths, for work that asks about the same files many times. Each question is slow on
// Windows and on a network drive. Its zero value is ready, a nil one remembers nothing, and several goroutines may use it at once.
type Memo struct{ answers sync.Map }

// question is the key of an answer of type T.
type question[T any] struct{ path string }

// Forget makes the memo ask again.
func (m *Memo) Forget() { m.answers.Clear() }

func (m *Memo) stat(path string) (fs.FileInfo, error) { return remember(m, path, os.Stat) }

func (m *Memo) evalSymlinks(path string) (string, error) {
	return remember(m, path, filepath.EvalSymlinks)
}

func remember[T any](m *Memo, path string, ask func(path string) (T, error)) (T, error) {
	if m == nil {
		return ask(path)
	}
	stored, _ := m.answers.LoadOrStore(question[T]{path}, sync.OnceValues(func() (T, error) { return ask(path) }))
	answer, _ := stored.(func() (T, error))
	return answer()
}
