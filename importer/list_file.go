package importer

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
)

const (
	gzipMagic = "\x1f\x8b"
	zipMagic  = "PK\x03\x04"
)

// A listFile is a source that can be read more than once.
type listFile struct {
	name      string
	seeker    io.ReadSeeker // the source, if it can seek
	start     int64         // where it stood when it was handed over
	spool     *spool        // what a source that cannot seek has given so far
	bytesRead int64         // in the latest pass
	onRead    func(n int)
}

func newListFile(source Source) *listFile {
	if seeker, ok := source.Reader.(io.ReadSeeker); ok {
		// A pipe is an *os.File too, and only trying tells it apart.
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			return &listFile{name: source.Name, seeker: seeker, start: start}
		}
	}
	return &listFile{name: source.Name, spool: &spool{source: source.Reader}}
}

// open returns the file's text from its start, decompressed and decoded.
func (f *listFile) open(ctx context.Context, encoding Encoding) (io.Reader, error) {
	f.bytesRead = 0
	if f.seeker != nil {
		if _, err := f.seeker.Seek(f.start, io.SeekStart); err != nil {
			return nil, &Error{Err: err}
		}
	}
	raw := bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) { return f.read(ctx, p) }), listBlockSize)
	magic, err := raw.Peek(len(zipMagic))
	switch {
	case err != nil && err != io.EOF:
		return nil, err
	case string(magic) == zipMagic:
		return nil, &Error{Err: fmt.Errorf("%w: it is a zip archive or a spreadsheet; unpack it, or save it as CSV", ErrMalformedList)}
	case !bytes.HasPrefix(magic, []byte(gzipMagic)):
		return encoding.decode(raw)
	}
	unzipped, err := gzip.NewReader(raw)
	if err != nil {
		return nil, gzipFault(ctx, err)
	}
	return encoding.decode(readerFunc(func(p []byte) (int, error) {
		n, err := unzipped.Read(p)
		return n, gzipFault(ctx, err)
	}))
}

// read is the one place that reads the source.
func (f *listFile) read(ctx context.Context, p []byte) (n int, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if f.seeker != nil {
		n, err = f.seeker.Read(p)
	} else {
		n, err = f.spool.readAt(ctx, p, f.bytesRead)
	}
	f.bytesRead += int64(n)
	if f.onRead != nil && n > 0 {
		f.onRead(n)
	}
	if err != nil && err != io.EOF && ctx.Err() == nil {
		err = &Error{Err: err}
	}
	return n, err
}

func (f *listFile) close() {
	if f.spool != nil {
		f.spool.close()
	}
}

// gzipFault explains an error of the decompressor's own, and passes on those of the source.
func gzipFault(ctx context.Context, err error) error {
	if err == nil || err == io.EOF || ctx.Err() != nil || errors.As(err, new(*Error)) {
		return err
	}
	return &Error{Err: fmt.Errorf("%w: its gzip data is damaged or cut short (%w); get it again", ErrMalformedList, err)}
}

type readerFunc func(p []byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }
