// Addresses, and the requests and waits that go to them.
#pragma once

#include "WbpsmHost.h"

namespace Wbpsm {

bool IsSame(const Address &A, const Address &B);
wbpsm_machine Resolve(wbpsm_screen *Screen, const Address &Where);
// Reports whether a machine at some depth, such as the source of an event, is one of those at an address.
bool IsAt(const Address &Where, const wbpsm_machine &Machine, int Depth);

// Reports whether the delegates at an address fire for an event. Cues and notifies also reach the machines around their own.
bool Hears(const Address &Where, const wbpsm_event &Event);

struct Request {
	std::string State;
	bool bForce = false;
	int Priority = 0;

	wbpsm_outcome Submit(const wbpsm_machine &Machine) const;
};

// A request that is made from a callback counts, although it is only tried after the current change.
inline bool IsAccepted(wbpsm_outcome Outcome) { return Outcome == WBPSM_TAKEN || Outcome == WBPSM_POSTPONED; }

// Follows a request until the state that it enters finishes or is left.
class Wait {
  public:
	enum class Phase { Requested, Entering, Playing, Finished, Interrupted, Refused };

	Wait(Address InWhere, std::string InState) : Where(std::move(InWhere)), State(std::move(InState)) {}

	Phase GetPhase() const { return Current; }
	bool HasEnded() const { return Current >= Phase::Finished; }
	void Observe(const wbpsm_event &Event);
	// Ends the wait if its request has had its turn without being taken or, if the state is gone too, in any case.
	void Conclude(bool bIsStateGone);
	// Ends the wait if a reload has taken its state away.
	void Recheck(wbpsm_screen *Screen);

  private:
	bool LeadsHere(const wbpsm_event &Event) const;

	Address Where;
	std::string State;
	Phase Current = Phase::Requested;
};

} // namespace Wbpsm
