package spelling

// This file has the named sets ja and ko. Like every named set, they must never change.

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// kanaRules turn katakana, of either width, into hiragana, and small kana into large ones.
func kanaRules() []rule {
	const firstKatakana, lastKatakana, firstHalfWidth, lastHalfWidth = 'ァ', 'ヶ', 0xff66, 0xff9f
	small, large := []rune("ぁぃぅぇぉっゃゅょゎゕゖ"), []rune("あいうえおつやゆよわかけ")
	largeHiragana := func(kana rune) rune {
		if firstKatakana <= kana && kana <= lastKatakana {
			kana += 'ぁ' - firstKatakana
		}
		if i := slices.Index(small, kana); i >= 0 {
			return large[i]
		}
		return kana
	}
	all := slices.Concat(small, runesFrom(firstKatakana, lastKatakana),
		runesFrom(firstHalfWidth, lastHalfWidth))
	var rules []rule
	for _, kana := range all {
		to := strings.Map(largeHiragana, norm.NFKC.String(string(kana)))
		rules = append(rules, rule{from: kana, to: to})
	}
	return rules
}

// The conjoining jamo, into which Unicode decomposes a Hangul syllable.
const firstJamo, firstVowel, firstFinal, lastJamo = 0x1100, 0x1161, 0x11a8, 0x11c2

// jamoRules turn conjoining jamo, and so syllables, into the jamo that a keyboard types. A consonant
// is then the same letter at either end of a syllable, and a final cluster is two letters.
func jamoRules() []rule {
	const (
		initials = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
		vowels   = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
		finals   = "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
	)
	clusters := map[rune]string{
		'ㄳ': "ㄱㅅ", 'ㄵ': "ㄴㅈ", 'ㄶ': "ㄴㅎ", 'ㄺ': "ㄹㄱ", 'ㄻ': "ㄹㅁ", 'ㄼ': "ㄹㅂ",
		'ㄽ': "ㄹㅅ", 'ㄾ': "ㄹㅌ", 'ㄿ': "ㄹㅍ", 'ㅀ': "ㄹㅎ", 'ㅄ': "ㅂㅅ",
	}
	var rules []rule
	add := func(from rune, typed string) {
		for _, jamo := range typed {
			to, isCluster := clusters[jamo]
			if isCluster {
				rules = append(rules, rule{from: jamo, to: to})
			} else {
				to = string(jamo)
			}
			rules = append(rules, rule{from: from, to: to})
			from++
		}
	}
	add(firstJamo, initials)
	add(firstVowel, vowels)
	add(firstFinal, finals)
	return rules
}

func runesFrom(first, last rune) (runes []rune) {
	for r := first; r <= last; r++ {
		runes = append(runes, r)
	}
	return runes
}
