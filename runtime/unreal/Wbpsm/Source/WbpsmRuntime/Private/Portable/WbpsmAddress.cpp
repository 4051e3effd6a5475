#include "WbpsmAddress.h"

#include "WbpsmNames.h"
#include "WbpsmPacks.h"

#include <algorithm>

namespace Wbpsm {

bool IsSame(const Address &A, const Address &B) {
	return SameName(A.Instance, B.Instance) && SameName(A.Track, B.Track) &&
		std::equal(A.Child.begin(), A.Child.end(), B.Child.begin(), B.Child.end(), SameName);
}

wbpsm_machine Resolve(wbpsm_screen *Screen, const Address &Where) {
	wbpsm_machine Machine = wbpsm_root(Screen);
	Machine = Where.Instance.empty() ? Machine : wbpsm_instance(Machine, Where.Instance.c_str());
	Machine = Where.Track.empty() ? Machine : wbpsm_track(Machine, Where.Track.c_str());
	for (const std::string &State : Where.Child) {
		Machine = wbpsm_child(Machine, State.c_str());
	}
	return Machine;
}

bool IsAt(const Address &Where, const wbpsm_machine &Machine, int Depth) {
	if (static_cast<size_t>(Depth) != Where.Child.size() || !SameName(Where.Instance, wbpsm_instance_name(Machine)) ||
		!(Where.Track.empty() || SameName(Where.Track, wbpsm_track_name(Machine)))) {
		return false;
	}
	int Level = 0;
	return std::all_of(Where.Child.begin(), Where.Child.end(), [&](const std::string &State) {
		const char *Active = wbpsm_active_state(Machine, Level++);
		return Active && SameName(Active, State);
	});
}

bool Hears(const Address &Where, const wbpsm_event &Event) {
	const bool bTravels = Event.kind == WBPSM_EFFECT_PLAYED || Event.kind == WBPSM_NOTIFY_FIRED;
	if (!bTravels || !Where.Child.empty()) {
		// A key belongs to a track, whichever of its machines has written it.
		return IsAt(Where, Event.machine, Event.kind == WBPSM_BLACKBOARD_CHANGED ? static_cast<int>(Where.Child.size()) : Event.depth);
	}
	const std::string Instance = wbpsm_instance_name(Event.machine);
	const bool bIsInside = Where.Instance.empty() || SameName(Instance.substr(0, Where.Instance.size() + 1), Where.Instance + "/");
	return IsAt(Where, Event.machine, 0) || (Where.Track.empty() && bIsInside);
}

wbpsm_outcome Request::Submit(const wbpsm_machine &Machine) const {
	return bForce ? wbpsm_force(Machine, State.c_str(), Priority) : wbpsm_go_to(Machine, State.c_str());
}

// A request for a conduit ends in a state of another name. A conduit has statistics, but is not among the listed states.
bool Wait::LeadsHere(const wbpsm_event &Event) const {
	bool bIsConduit = false;
	wbpsm_state_stats Stats;
	const wbpsm_machine Machine = Where.Child.empty() ? Event.machine : Resolve(Event.machine.screen, Where);
	for (int Index = 0; wbpsm_stats_of_state(Machine, Index, &Stats); Index++) {
		bIsConduit |= SameName(Stats.state, State);
	}
	for (const std::string &Listed : ListedNames(wbpsm_pack_of(Event.machine.screen), Event.machine.instance, WBPSM_STATES)) {
		bIsConduit &= !SameName(Listed, State);
	}
	return bIsConduit || SameName(Event.to, State);
}

void Wait::Observe(const wbpsm_event &Event) {
	if (HasEnded() || !IsAt(Where, Event.machine, Event.depth)) {
		return;
	}
	if (Current == Phase::Requested && Event.kind == WBPSM_TRANSITION_BEGIN && Event.cause == WBPSM_CAUSE_REQUEST && LeadsHere(Event)) {
		// In a group, the wait is for the first track that takes the request.
		Where.Track = wbpsm_track_name(Event.machine);
		State = Event.to;
		Current = Phase::Entering;
	} else if (Current == Phase::Requested && Event.kind == WBPSM_TRANSITION_BLOCKED && SameName(Event.to, State) &&
		(!Where.Track.empty() || *wbpsm_track_name(Event.machine) == 0)) {
		Current = Phase::Refused;
	} else if (Current == Phase::Entering && Event.kind == WBPSM_STATE_ENTERING) {
		Current = Phase::Playing;
	} else if (Current == Phase::Playing && Event.kind == WBPSM_STATE_FINISHED) {
		Current = Phase::Finished;
	} else if (Current == Phase::Playing && Event.kind == WBPSM_STATE_EXITED) {
		Current = Phase::Interrupted;
	}
}

void Wait::Recheck(wbpsm_screen *Screen) { Conclude(!SameName(wbpsm_state(Resolve(Screen, Where)), State)); }

void Wait::Conclude(bool bIsStateGone) {
	if (Current == Phase::Requested) {
		Current = Phase::Refused;
	} else if (bIsStateGone && !HasEnded()) {
		Current = Phase::Interrupted;
	}
}

} // namespace Wbpsm
