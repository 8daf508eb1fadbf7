package simulation_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// restater is a careless model that has one plan in mind, and states it a little differently each time. It never
// takes in what the user did. Each step stands for one piece of work, whose number is in every wording of it.
type restater struct {
	random *rand.Rand
	tasks  []*idea
	// works and titles count those that have been thought of.
	works, titles int
}

type idea struct {
	title   string
	former  []string
	thought []*thought
}

type thought struct {
	work, wording int
	// dropped is set while the model leaves the step out.
	dropped bool
}

func (t *thought) title() string { return fmt.Sprintf("Work %d in wording %d", t.work, t.wording) }

// workOf gives 0 for a step that the user wrote.
func workOf(title string) (work int) {
	_, _ = fmt.Sscanf(conformance.Undressed(title), "work %d", &work)
	return work
}

func newRestater(random *rand.Rand) *restater {
	m := &restater{random: random}
	for range 1 + random.IntN(2) {
		task := &idea{title: m.newTitle()}
		for range 2 + random.IntN(3) {
			task.thought = append(task.thought, m.newWork())
		}
		m.tasks = append(m.tasks, task)
	}
	return m
}

func (m *restater) newTitle() string {
	m.titles++
	return "Task " + strconv.Itoa(m.titles)
}

func (m *restater) newWork() *thought {
	m.works++
	return &thought{work: m.works}
}

func (m *restater) chance(oneIn int) bool { return m.random.IntN(oneIn) == 0 }

// shift says that steps have gone from a task to one with another title.
type shift struct {
	from  string
	steps []*thought
	// kept is the title of the task that goes on under its own, if one of the two does.
	kept string
}

// rethink changes the plan in one way. It gives the steps that have changed tasks, and one that is added again.
func (m *restater) rethink() (shifts []shift, again *thought) {
	at := m.random.IntN(len(m.tasks))
	task := m.tasks[at]
	step := task.thought[m.random.IntN(len(task.thought))]
	switch m.random.IntN(10) {
	case 0, 1:
		return []shift{m.retitle(task)}, nil
	case 2:
		return m.split(at), nil
	case 3:
		return m.merge(at), nil
	case 4:
		m.random.Shuffle(len(task.thought), func(i, j int) { task.thought[i], task.thought[j] = task.thought[j], task.thought[i] })
	case 5, 6:
		step.wording = m.random.IntN(4)
	case 7:
		task.thought = slices.Insert(task.thought, m.random.IntN(len(task.thought)+1), m.newWork())
	default:
		if i := slices.IndexFunc(task.thought, func(t *thought) bool { return t.dropped }); i >= 0 {
			again = task.thought[i]
			again.dropped = false
			task.thought = slices.Insert(slices.Delete(task.thought, i, i+1), 0, again)
		} else {
			step.dropped = true
		}
	}
	return nil, again
}

func (m *restater) retitle(task *idea) shift {
	old := task.title
	task.title = m.newTitle()
	if len(task.former) > 0 && m.chance(3) {
		task.title = task.former[m.random.IntN(len(task.former))]
	}
	task.former = append(task.former, old)
	return shift{from: old, steps: slices.Clone(task.thought)}
}

func (m *restater) split(at int) []shift {
	task := m.tasks[at]
	if len(task.thought) < 2 {
		return nil
	}
	cut := 1 + m.random.IntN(len(task.thought)-1)
	rest := &idea{title: m.newTitle(), thought: slices.Clone(task.thought[cut:])}
	shifts := []shift{{task.title, slices.Clone(rest.thought), task.title}}
	task.thought, m.tasks = task.thought[:cut], slices.Insert(m.tasks, at+1, rest)
	return m.perhapsRetitle(task, shifts)
}

// perhapsRetitle is for the task that a split or a merge leaves. Its former titles meant other work.
func (m *restater) perhapsRetitle(task *idea, shifts []shift) []shift {
	if task.former = nil; m.chance(2) {
		shifts[0].kept = ""
		shifts = append(shifts, m.retitle(task))
	}
	task.former = nil
	return shifts
}

func (m *restater) merge(at int) []shift {
	if at == 0 {
		return nil
	}
	task, other := m.tasks[at-1], m.tasks[at]
	shifts := []shift{{other.title, other.thought, task.title}}
	shifts = m.perhapsRetitle(task, shifts)
	task.thought, m.tasks = slices.Concat(task.thought, other.thought), slices.Delete(m.tasks, at, at+1)
	return shifts
}

// statement gives the arguments of todo_write. It states as done what the plan shows so, and sometimes gives ids.
func (m *restater) statement(shown nodes) string {
	groups, givesIDs := []object{}, m.chance(4)
	for _, task := range m.tasks {
		var steps []object
		for _, t := range task.thought {
			if t.dropped {
				continue
			}
			step := object{"title": []string{"", "", "2. "}[m.random.IntN(3)] + t.title()}
			for _, n := range shown.sorted() {
				switch {
				case !n.live() || workOf(n.Title) != t.work:
				case !n.open():
					step["status"] = "done"
				case givesIDs && strings.EqualFold(shown[n.Group].Title, task.title):
					step["id"] = n.ID
				}
			}
			steps = append(steps, step)
		}
		if len(steps) > 0 {
			groups = append(groups, object{"title": task.title, "todos": steps})
		}
	}
	return encode(object{"groups": groups})
}
