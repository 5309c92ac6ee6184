package intent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cronvet/cronvet/extractors"
)

// What follows one of these words in a sentence is about another job, the data, an example or the past.
var hedgeWords = setOf(`after before until till til since than because cause so if when whenever while unless except
	excluding exclude excludes skip skips skipping avoid avoids avoiding not no t instead rather was were had previously
	formerly originally old used eg example examples like such default defaults todo could can may might would
	same keep keeps kept retain retains retained retention expire expires older otherwise match matches matching prior
	ahead limit limited max maximum min minimum most least within takes took recommended recommend suggest suggested
	typically usually supports either following follows`)

// These make the whole sentence one about an example or about something else.
var sentenceHedgeWords = setOf(`example examples eg todo would caused causes`)

// These words can be the subject of a sentence that is about the job itself.
var selfWords = setOf(`this it job jobs workflow schedule cron cronjob task action rule trigger pipeline build check scan`)

// longRemark is the number of tokens past which a remark is a discussion, in which any time may come up.
const longRemark = 70

// doubtsOf marks each token at which a claim could be about something other than when this job runs.
func doubtsOf(remark extractors.Remark, tokens []token) []bool {
	doubts := make([]bool, len(tokens))
	all := remark.Shared || len(tokens) > longRemark
	for start := 0; start < len(tokens); {
		end := sentenceEnd(remark.Text, tokens, start)
		sentence := tokens[start:end]
		doubted, outside := all || givesReason(sentence), false
		for i, t := range sentence {
			switch {
			case t.is("("):
				outside = doubted
			case t.is(")") && i > 0:
				doubted = outside
			}
			doubts[start+i] = doubted
			doubted = doubted || hedges(sentence, i)
		}
		// What follows "for example:" is a list of them, over any number of sentences.
		all = all || slices.ContainsFunc(sentence, func(t token) bool { return t.is("example", "examples") })
		start = end
	}
	return doubts
}

func hedges(sentence []token, i int) bool {
	t := sentence[i]
	switch {
	case t.is("g"): // e.g.
		return i > 1 && sentence[i-2].is("e")
	case t.is("is", "are", "has", "have", "gets", "get", "happens", "occurs", "publishes", "releases", "resets", "finishes"):
		return i > 0 && sentence[i-1].isWord() && !selfWords[sentence[i-1].text]
	case t.is("which", "that"):
		return i > 0 && !selfWords[sentence[i-1].text]
	}
	return hedgeWords[t.text]
}

// givesReason reports whether a sentence is like "dumps run on Wednesday, so start on Thursday", in which the times
// that come first are another job's.
func givesReason(sentence []token) bool {
	for i, t := range sentence {
		purpose := i+1 < len(sentence) && sentence[i+1].is("that", "as", "the", "it", "they")
		if t.is("so") && !purpose || sentenceHedgeWords[t.text] {
			return true
		}
	}
	return false
}

// sentenceEnd returns the index past the last token of the sentence that begins at start.
func sentenceEnd(text string, tokens []token, start int) int {
	for i := start + 1; i < len(tokens); i++ {
		previous, next := tokens[i-1], tokens[i]
		if next.glued {
			continue
		}
		abbreviated := i > 1 && len(tokens[i-2].text) == 1 // a.m., e.g.
		newLine := strings.Contains(text[previous.end:next.start], "\n") && unicode.IsUpper(rune(text[next.start]))
		if previous.is(";", "!", "?") || previous.is(".") && !abbreviated || newLine && !hedgeWords[previous.text] {
			return i
		}
	}
	return len(tokens)
}
