package model

// AnswerEffect returns the bank and the row that give an effect its cue, or nil for both. Of the banks with a matching
// row the highest answers, and the last of equals; its row is the one with the longest tag.
func (w *Widget) AnswerEffect(effect Tag) (bank *EffectBank, row *EffectRow) {
	if w == nil {
		return nil, nil
	}
	for i := range w.EffectBanks {
		next := &w.EffectBanks[i]
		if closest := next.closestRow(effect); closest != nil && (bank == nil || next.Priority >= bank.Priority) {
			bank, row = next, closest
		}
	}
	return bank, row
}

func (b *EffectBank) closestRow(effect Tag) (closest *EffectRow) {
	for i, row := range b.Rows {
		if effect.Matches(row.EffectTag) && (closest == nil || len(row.EffectTag) > len(closest.EffectTag)) {
			closest = &b.Rows[i]
		}
	}
	return closest
}
