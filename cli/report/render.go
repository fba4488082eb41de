package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// A document is a page with the parts that are the same in every report.
type document struct {
	page
	Policy string
	Style  template.CSS
	Script template.JS
}

func render(w io.Writer, p page) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"number": number, "decimal": decimal, "quantity": quantity, "moment": moment, "legible": legible,
	}).Parse(markup)
	if err != nil {
		return err
	}
	css, js := asParsed(style), asParsed(script)
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		hashSource(css), hashSource(js))

	buffered := bufio.NewWriter(w)
	if err := t.Execute(buffered, document{p, policy, template.CSS(css), template.JS(js)}); err != nil {
		return err
	}
	return buffered.Flush()
}

// asParsed returns text as a browser hashes it. A checkout on Windows may have added carriage returns.
func asParsed(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// hashSource names an inline style sheet or script in a content security policy.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
