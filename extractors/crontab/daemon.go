package crontab

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"github.com/cronvet/cronvet/extractors"
)

// IsDockerfile reports whether a path names a Dockerfile.
func IsDockerfile(file string) bool {
	name := path.Base(file)
	stem, extension, _ := strings.Cut(name, ".")
	stem, _, _ = strings.Cut(stem, "-")
	if stem == "Dockerfile" || stem == "Containerfile" || stem == "dockerfile" {
		return extension != "md" && !strings.HasSuffix(extension, "dockerignore") && !isForeignExtension(path.Ext(name))
	}
	return strings.HasSuffix(name, ".Dockerfile") || strings.HasSuffix(name, ".dockerfile")
}

// DaemonOf returns the id of the daemon that a Dockerfile, a script or a manifest starts, or "" if it does not tell.
func DaemonOf(file *extractors.File) string {
	if IsDockerfile(file.Path) {
		return imageDaemon(file.Content)
	}
	return textDaemon(file.Content)
}

// daemonInHeading returns the id of the daemon that a crontab's opening comment names, or "".
func daemonInHeading(lines []line) string {
	heading := headingOf(lines)
	for _, id := range []string{"supercronic", "busybox"} {
		if strings.Contains(heading, id) {
			return id
		}
	}
	return ""
}

// daemonAround is DaemonOf for the part of a file around an embedded crontab.
func daemonAround(at extractors.Span) string {
	const reach = 8 << 10
	return textDaemon(at.File.Content[max(0, at.Start-reach):min(len(at.File.Content), at.Start+reach)])
}

func textDaemon(content string) string {
	var used packaging
	used.note(content)
	return cmp.Or(startedDaemon(content), used.daemon())
}

func startedDaemon(content string) string {
	if !strings.Contains(content, "crond") && !strings.Contains(content, "supercronic") {
		return ""
	}
	daemon, crond, smallImage := "", false, false
	for text := range codeLines(content) {
		_, options, starts := strings.Cut(text, "crond")
		crond = crond || starts
		smallImage = smallImage || strings.Contains(text, "image:") && isSmallImage(text)
		switch {
		case strings.Contains(text, "supercronic"):
			return "supercronic"
		case strings.Contains(text, "busybox crond"), starts && hasBusyboxOption(options):
			daemon = "busybox"
		}
	}
	switch {
	case strings.Contains(content, "apt ") || strings.Contains(content, "apt-get") || strings.Contains(content, "yum "):
		return "" // an installer for many systems
	case crond && smallImage:
		return "busybox"
	}
	return daemon
}

// hasBusyboxOption looks for the options that only BusyBox's crond has: a log level, a log file, a folder.
func hasBusyboxOption(options string) bool {
	for option := range strings.FieldsFuncSeq(options, isArgumentGap) {
		if !strings.HasPrefix(option, "-") {
			break
		}
		if !strings.HasPrefix(option, "--") && strings.ContainsAny(option, "lLdb") {
			return true
		}
	}
	return false
}

// isArgumentGap divides the words of a shell command, and of a JSON or YAML list.
func isArgumentGap(r rune) bool { return strings.ContainsRune(" \t\"',[]", r) }

func isSmallImage(text string) bool {
	return strings.Contains(text, "alpine") || strings.Contains(text, "busybox")
}

// imageDaemon goes by the last stage of a Dockerfile, with the stages that it is built on.
func imageDaemon(dockerfile string) string {
	stages := map[string]string{}
	daemon, stage := "", ""
	for text := range codeLines(dockerfile) {
		words := strings.Fields(strings.ToLower(text))
		if words[0] == "from" && len(words) > 1 {
			stages[stage] = daemon
			image := words[1]
			if strings.HasPrefix(image, "--") && len(words) > 2 {
				image = words[2]
			}
			if daemon, stage = stages[image], words[len(words)-1]; daemon == "" && isSmallImage(image) {
				daemon = "busybox"
			}
			continue
		}
		switch {
		case strings.Contains(text, "supercronic"):
			daemon = "supercronic"
		case daemon != "supercronic" && strings.Contains(text, "cronie"):
			daemon = "cronie"
		case daemon == "" && strings.Contains(text, "apk "):
			daemon = "busybox"
		case daemon == "":
			daemon = textDaemon(text)
		}
	}
	return daemon
}

// codeLines yields the lines that are neither blank nor a comment.
func codeLines(content string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text := range strings.Lines(strings.TrimPrefix(content, extractors.BOM)) {
			if text = strings.TrimSpace(text); text != "" && text[0] != '#' && !yield(text) {
				return
			}
		}
	}
}
