package crontab

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
)

// An Installation is what the files around a crontab or a script say about where it goes.
type Installation struct {
	// Target is the path that it is copied or mounted to, if that is known.
	Target string
	// Loaded is set when it is handed to the crontab command or to a daemon.
	Loaded bool
	// Daemon is the id of the scheduler in its image, if that is known.
	Daemon string
}

// Surroundings reads the Dockerfiles, Compose files, scripts and Ansible tasks that may install a file.
type Surroundings struct {
	repository *extractors.Repository
	folders    extractors.Memo[string, *installers]
}

// NewSurroundings returns the surroundings of the files of a repository.
func NewSurroundings(repository *extractors.Repository) *Surroundings {
	return &Surroundings{repository: repository}
}

// installers is what the files of one folder do.
type installers struct {
	// copies are keyed by the last element of their source.
	copies map[string][]copying
	// loaded holds the names of the files that are handed to crontab or supercronic, and of folders handed to crond.
	loaded map[string]bool
	// daemons has one id, or "", for each Dockerfile that speaks of cron.
	daemons   []string
	packaging packaging
	// started is the id of a daemon that a script, a Compose file or a Procfile starts.
	started string
}

type copying struct{ source, target, daemon string }

// Of returns how a file is installed.
func (s *Surroundings) Of(file string) Installation {
	around := s.around(path.Dir(file))
	var found Installation
	if own := around[0].daemons; len(own) > 0 && slices.Min(own) == slices.Max(own) {
		found.Daemon = own[0]
	}
	found.Daemon = cmp.Or(found.Daemon, around[0].started)
	for _, folder := range around {
		if copied, ok := folder.copyOf(file); ok {
			found.Target, found.Daemon = copied.target, cmp.Or(copied.daemon, found.Daemon, folder.started, folder.packaging.daemon())
			break
		}
	}
	installed := cmp.Or(found.Target, file)
	for _, folder := range around {
		found.Loaded = found.Loaded || folder.loaded[path.Base(installed)] ||
			folder.loaded[path.Base(path.Dir(installed))+"/"]
	}
	return found
}

// DaemonOfTasks returns the id of the daemon on the hosts that an Ansible file is for, or "" if that is not known.
func (s *Surroundings) DaemonOfTasks(file *extractors.File) string {
	used := s.in(path.Dir(file.Path)).packaging
	used.note(file.Content)
	return used.daemon()
}

// around returns the installers of a folder and of those above it, nearest first.
func (s *Surroundings) around(folder string) []*installers {
	var found []*installers
	for ; ; folder = path.Dir(folder) {
		found = append(found, s.in(folder), s.in(path.Join(folder, "docker")))
		if name := path.Base(folder); name == "templates" || name == "files" {
			found = append(found, s.in(path.Join(folder, "../tasks")))
		}
		if folder == path.Dir(folder) {
			return found
		}
	}
}

// copyOf finds the copying of a file, or of a folder that it is in.
func (in *installers) copyOf(file string) (copying, bool) {
	for source := file; source != path.Dir(source); source = path.Dir(source) {
		for _, copied := range in.copies[path.Base(source)] {
			if !strings.HasSuffix("/"+source, "/"+copied.source) && !strings.HasSuffix(copied.source, "/"+source) {
				continue
			}
			target := strings.TrimSuffix(copied.target, "/")
			if source == file && (target != copied.target || isCrontabFolder(target)) {
				target += "/" + path.Base(file)
			}
			copied.target = target + file[len(source):]
			return copied, true
		}
	}
	return copying{}, false
}

func isCrontabFolder(target string) bool {
	return slices.Contains([]string{"/etc", "/etc/cron.d", "/etc/crontabs", "/var/spool/cron/crontabs"}, target)
}

func (s *Surroundings) in(folder string) *installers {
	return s.folders.Get(folder, func() *installers {
		found := &installers{copies: map[string][]copying{}, loaded: map[string]bool{}}
		for _, entry := range s.repository.List(folder) {
			if !mayInstall(folder, entry.Name()) {
				continue
			}
			if file, err := s.repository.Open(path.Join(folder, entry.Name())); err == nil {
				found.read(file)
			}
		}
		return found
	})
}

func mayInstall(folder, name string) bool {
	switch path.Ext(name) {
	case ".yml", ".yaml":
		return strings.Contains(name, "compose") || path.Base(folder) == "tasks"
	case ".sh":
		return true
	}
	return IsDockerfile(name) || name == "Makefile" || name == "Procfile" || name == "fly.toml"
}

func (in *installers) read(file *extractors.File) {
	in.packaging.note(file.Content)
	dockerfile, speaksOfCron := IsDockerfile(file.Path), strings.Contains(file.Content, "cron")
	if !dockerfile && !speaksOfCron {
		return
	}
	daemon := startedDaemon(file.Content)
	if !dockerfile {
		in.started = cmp.Or(in.started, daemon)
	} else if daemon = imageDaemon(file.Content); speaksOfCron {
		in.daemons = append(in.daemons, daemon)
	}
	var task copying // the src and dest of an Ansible task
	for text := range codeLines(strings.ReplaceAll(file.Content, "\\\n", " ")) {
		if strings.HasPrefix(text, "- ") {
			task = copying{}
		}
		if strings.Contains(text, "| crontab") {
			text = strings.ReplaceAll(text, "cat ", "crontab ") // which comes to the same
		}
		for command := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '&' || r == ';' || r == '|' }) {
			in.readCommand(strings.FieldsFunc(command, isArgumentGap), daemon)
		}
		task.source, task.target = cmp.Or(argument(text, "src"), task.source), cmp.Or(argument(text, "dest"), task.target)
		if task.source != "" && task.target != "" {
			in.add(task)
			task = copying{}
		}
	}
}

func (in *installers) readCommand(words []string, daemon string) {
	for i, word := range words {
		operands := words[i+1:]
		if len(operands) == 0 {
			break
		}
		switch last := operands[len(operands)-1]; path.Base(word) {
		case "COPY", "ADD", "cp", "install", "mv":
			for _, source := range operands[:len(operands)-1] {
				in.add(copying{source, last, daemon})
			}
			return
		case "crontab", "supercronic":
			if i > 0 && isOperand(words[i-1], word) {
				continue
			}
			for _, operand := range operands {
				in.loaded[path.Base(operand)] = true
				if strings.Contains(operand, "cron.d/") && strings.ContainsAny(operand, "$*") {
					in.loaded["cron.d/"] = true
				}
			}
			return
		case "-c":
			in.loaded[path.Base(operands[0])+"/"] = true
		case "-": // a Compose volume
			if source, target, ok := strings.Cut(last, ":/"); ok {
				target, _, _ = strings.Cut(target, ":")
				in.add(copying{source, "/" + target, daemon})
			}
		}
	}
}

// isOperand tells a file that is named crontab from the command.
func isOperand(before, word string) bool {
	return strings.Contains(word, "/") && !strings.Contains(word, "bin/") || strings.HasSuffix(before, ":") && before != "command:" ||
		!strings.ContainsFunc(before, func(r rune) bool { return r < '0' || r > '7' })
}

func (in *installers) add(copied copying) {
	copied.source = path.Clean(copied.source)
	for strings.HasPrefix(copied.source, "../") {
		copied.source = copied.source[len("../"):]
	}
	name := path.Base(copied.source)
	in.copies[name] = append(in.copies[name], copied)
}

// argument returns the value of an Ansible argument, written as "key: value" or as "key=value".
func argument(text, key string) string {
	if value, ok := strings.CutPrefix(text, key+":"); ok {
		return strings.Trim(value, ` "'`)
	}
	_, value, _ := strings.Cut(text, " "+key+"=")
	value, _, _ = strings.Cut(value, " ")
	return strings.Trim(value, `"'`)
}
