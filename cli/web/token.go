package web

// This file decides who may use a server that has a token: whoever has the token, and the guests of
// an open round, who have its code.

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	cookieLifetime = 30 * 24 * time.Hour
	// guestCookie holds a round's code, for the requests that load the page's files.
	guestCookie = "boggledb-round"

	tokenNeeded = "the token is missing or wrong: open the address with /?token=TOKEN, " +
		`or send the header "Authorization: Bearer TOKEN"`
)

// mayUse reports whether a request may use a route of the API.
func (h *handler) mayUse(w http.ResponseWriter, r *http.Request, forGuests bool) bool {
	return h.hasToken(w, r) || forGuests && h.isRoundCode(r.Context(), r.PathValue("code"))
}

// maySeePage reports whether a request may load the page and its files, which hold nothing from the
// database. A guest opens /?round=CODE.
func (h *handler) maySeePage(w http.ResponseWriter, r *http.Request) bool {
	if h.hasToken(w, r) {
		return true
	}
	if r.URL.Path == "/" {
		code := r.URL.Query().Get("round")
		isGuest := code != "" && h.isRoundCode(r.Context(), code)
		if isGuest {
			setCookie(w, r, guestCookie, code)
		}
		return isGuest
	}
	for _, cookie := range r.CookiesNamed(guestCookie) {
		if h.isRoundCode(r.Context(), cookie.Value) {
			return true
		}
	}
	return false
}

// hasToken reports whether a request has the token, if one is needed. A browser cannot add a header
// to its requests for the page, so a token in the address earns it a cookie.
func (h *handler) hasToken(w http.ResponseWriter, r *http.Request) bool {
	token := h.options.Token
	if token == "" {
		return true
	}
	// Comparing digests takes the same time whatever a guess has right, its length included.
	isToken := func(guess string) bool { return hmac.Equal(sign(token, guess), sign(token, token)) }
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") && isToken(bearer) {
		return true
	}

	// Browsers do not keep cookies apart by port, so each token has a name of its own.
	name := "boggledb-" + hex.EncodeToString(sign(token, "name")[:2])
	if isToken(r.URL.Query().Get("token")) {
		setCookie(w, r, name, newPass(token, time.Now().Add(cookieLifetime).Unix()))
		return true
	}
	for _, cookie := range r.CookiesNamed(name) {
		date, _, _ := strings.Cut(cookie.Value, ".")
		expiry, _ := strconv.ParseInt(date, 10, 64) // What is no number has expired.
		isSigned := hmac.Equal([]byte(cookie.Value), []byte(newPass(token, expiry)))
		if isSigned && expiry > time.Now().Unix() {
			return true
		}
	}
	return false
}

// newPass returns a cookie's value: the time at which it expires, signed with the token. Browsers
// send a cookie to every port of its host, so it must not give the token away, nor last for ever.
func newPass(token string, expiry int64) string {
	date := strconv.FormatInt(expiry, 10)
	return date + "." + hex.EncodeToString(sign(token, "until "+date))
}

func sign(token, message string) []byte {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(message))
	return mac.Sum(nil)
}

// setCookie scopes a cookie to the path at which the handler is mounted. If that is a proxy's path,
// which the handler cannot see, the cookie has none, and the browser takes the page's folder.
func setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	cookie := &http.Cookie{
		Name: name, Value: value, MaxAge: int(cookieLifetime.Seconds()),
		HttpOnly: true, Secure: usesTLS(r), SameSite: http.SameSiteLaxMode,
	}
	if whole, err := url.ParseRequestURI(r.RequestURI); err == nil {
		if mount, ok := strings.CutSuffix(whole.EscapedPath(), r.URL.EscapedPath()); ok && mount != "" {
			cookie.Path = mount + "/"
		}
	}
	http.SetCookie(w, cookie)
}

// usesTLS believes a proxy's headers. A client that forges them restricts only its own cookie.
func usesTLS(r *http.Request) bool {
	header := func(name string) string { return strings.ToLower(r.Header.Get(name)) }
	return r.TLS != nil || strings.HasPrefix(header("X-Forwarded-Proto"), "https") ||
		strings.Contains(strings.ReplaceAll(header("Forwarded"), `"`, ""), "proto=https")
}

// The page that asks for the token has its style in it, since the other files need the token.
const (
	tokenStyle = `:root{color-scheme:light dark;font:1rem/1.5 system-ui,sans-serif}` +
		`main{max-width:26rem;margin:15vh auto;padding:0 1rem}label{display:block}` +
		`input,button{font:inherit;padding:.5rem 1rem;box-sizing:border-box}` +
		`input{width:100%;margin:.25rem 0 1rem}`
	tokenPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Token · boggledb</title>
<link rel="icon" href="data:,">
<style>%s</style>
<main>
<h1>boggledb</h1>
<p role="alert">%s</p>
<form>
<input autocomplete="username" value="boggledb" hidden>
<label for="token">Token</label>
<input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
<button>Open</button>
</form>
</main>
`
)

// askForToken refuses a request: with a form for a browser, and with JSON for a program.
func (h *handler) askForToken(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("WWW-Authenticate", "Bearer")
	if r.Method != http.MethodGet || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		h.writeError(w, r, refusef(http.StatusUnauthorized, tokenNeeded).coded("no_token"))
		return
	}
	message := "This server needs its token. Whoever started the server has it."
	if query := r.URL.Query(); query.Has("token") {
		message = "That is not this server’s token. Try again."
	} else if query.Has("round") {
		message = "There is no such round here. Check the link, or give the server’s token."
	}
	digest := sha256.Sum256([]byte(tokenStyle))
	w.Header().Set("Content-Security-Policy", fmt.Sprintf("%s; img-src data:; style-src 'sha256-%s'",
		contentSecurityPolicy, base64.StdEncoding.EncodeToString(digest[:])))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	limitWrite(w, stallTimeout)
	w.WriteHeader(http.StatusUnauthorized)
	_, _ = fmt.Fprintf(w, tokenPage, tokenStyle, message) // It fails only if the client has gone.
}
