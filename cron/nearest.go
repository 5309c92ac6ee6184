package cron

import "strings"

// Nearest returns the candidate that word is most likely a misspelling of, if any is close enough. Letter case is
// ignored, and the earlier candidate wins a tie.
func Nearest(word string, candidates []string) (string, bool) {
	lower := strings.ToLower(word)
	best, limit := "", min(max(len(word)/3, 1), 3)
	for _, candidate := range candidates {
		if max(len(candidate)-len(word), len(word)-len(candidate)) > limit {
			continue
		}
		if distance := editDistance(lower, strings.ToLower(candidate)); distance <= limit && distance < len(word) {
			best, limit = candidate, distance-1
		}
	}
	return best, best != ""
}

// editDistance counts the bytes to insert, delete, replace or swap with a neighbour to turn a into b.
func editDistance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
