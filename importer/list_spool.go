package importer

import (
	"context"
	"fmt"
	"io"
	"os"
)

const (
	maxSpoolInMemory = 16 << 20
	// maxSpool stops a stream that never ends and yields no text. It leaves room for UTF-16.
	maxSpool = 2<<30 + 1<<20
)

// A spool remembers what a pipe has given, so that it can be read again.
type spool struct {
	source io.Reader
	err    error // what ended the source
	size   int64
	block  []byte   // scratch space
	memory []byte   // the first bytes
	file   *os.File // the rest
}

// readAt reads from an offset no greater than the number of bytes that it has returned so far.
func (s *spool) readAt(ctx context.Context, p []byte, offset int64) (int, error) {
	for offset == s.size {
		if s.err != nil {
			return 0, s.err
		}
		s.err = s.fetch(ctx)
	}
	inMemory := int64(len(s.memory))
	if offset < inMemory {
		return copy(p, s.memory[offset:]), nil
	}
	return s.file.ReadAt(p[:min(int64(len(p)), s.size-offset)], offset-inMemory)
}

// fetch stores the source's next block. A pipe may stay silent for ever, so the read is made in a
// goroutine that cancellation leaves behind.
func (s *spool) fetch(ctx context.Context) error {
	if s.block == nil {
		s.block = make([]byte, listBlockSize)
	}
	var n int
	read := make(chan error, 1)
	go func() {
		var err error
		n, err = s.source.Read(s.block)
		read <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case readErr := <-read:
		if err := s.store(s.block[:n]); err != nil {
			return err
		}
		return readErr
	}
}

func (s *spool) store(block []byte) error {
	switch {
	case s.size > maxSpool:
		return ErrListTooLarge
	case s.size < maxSpoolInMemory:
		s.memory = append(s.memory, block...)
	default:
		if err := s.writeFile(block); err != nil {
			return fmt.Errorf("cannot keep the input in a temporary file (%w): give it as a file, or set TMPDIR", err)
		}
	}
	s.size += int64(len(block))
	return nil
}

func (s *spool) writeFile(block []byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "boggledb-list-*"); err != nil {
			return err
		}
		// Where an open file can be removed, not even a killed process leaves it behind.
		_ = os.Remove(s.file.Name())
	}
	_, err = s.file.Write(block)
	return err
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
