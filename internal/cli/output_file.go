package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// tempPrefix starts the names of temporary files and directories in the user's folders.
const tempPrefix = ".marshalbench-"

// An outputFile is a file that -o names.
type outputFile struct {
	path   string
	format report.Format
}

// prepareOutputFile picks a file's format by its extension, and makes sure that it may and can be written.
func prepareOutputFile(dir, name string, inputs []string) (outputFile, error) {
	format, err := report.ForFile(name)
	if err != nil {
		return outputFile{}, err
	}
	file := outputFile{path: sample.Resolve(dir, name), format: format}
	// The file is written by a rename, which would replace a symbolic link and not its target.
	if resolved, err := filepath.EvalSymlinks(file.path); err == nil {
		file.path = resolved
	}
	if err := file.checkReplaceable(inputs); err != nil {
		return outputFile{}, err
	}
	if err := file.checkWritable(); err != nil {
		return outputFile{}, err
	}
	return file, nil
}

// checkReplaceable returns an error if something exists at the path that must not be overwritten.
func (f outputFile) checkReplaceable(inputs []string) error {
	existing, err := os.Stat(f.path)
	if err != nil {
		// There is nothing to replace. If the directory is at fault, checkWritable says so.
		return nil
	}
	if !existing.Mode().IsRegular() {
		return errors.New("that is not a regular file; name one")
	}
	for _, path := range inputs {
		if input, err := os.Stat(path); err == nil && os.SameFile(existing, input) {
			return errors.New("that is one of the samples or results to be read, and would be overwritten; " +
				"name a file elsewhere")
		}
	}
	return nil
}

// checkWritable tests the file's directory by creating and removing a temporary file.
func (f outputFile) checkWritable() error {
	temp, err := f.createTemp()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %w; name a file in a directory that you can write to",
			filepath.Dir(f.path), pathErr.Err)
	}
	closeErr := temp.Close()
	removeErr := os.Remove(temp.Name())
	return errors.Join(closeErr, removeErr)
}

// createTemp creates a temporary file beside the output file. Unlike os.CreateTemp, which
// makes private files, it leaves the permissions to the umask.
func (f outputFile) createTemp() (*os.File, error) {
	dir, _ := filepath.Split(f.path)
	return os.OpenFile(dir+tempPrefix+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// write renders into a temporary file and renames it, so that no reader ever sees half a report.
func (f outputFile) write(render renderFunc) error {
	temp, err := f.createTemp()
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())

	// Keep the permissions of the file that is replaced, which may be private.
	// The error is ignored, because not every file system has permissions.
	if existing, err := os.Stat(f.path); err == nil {
		_ = temp.Chmod(existing.Mode().Perm())
	}

	renderErr := render(f.format, temp, report.Options{})
	syncErr := temp.Sync()
	closeErr := temp.Close()
	if err := errors.Join(renderErr, syncErr, closeErr); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path)
}
