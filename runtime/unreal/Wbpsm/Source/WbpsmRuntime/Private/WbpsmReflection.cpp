#include "WbpsmReflection.h"

#include "CoreGlobals.h"
#include "FieldNotificationId.h"
#include "IFieldNotificationClassDescriptor.h"
#include "INotifyFieldValueChanged.h"
#include "UObject/Class.h"
#include "UObject/EnumProperty.h"
#include "UObject/GarbageCollection.h"
#include "UObject/SoftObjectPath.h"
#include "UObject/StructOnScope.h"
#include "UObject/TextProperty.h"
#include "UObject/UObjectThreadContext.h"
#include "UObject/UnrealType.h"
#include "WbpsmText.h"

namespace Wbpsm {

bool CanRunBlueprints() {
	return IsInGameThread() && !GIntraFrameDebuggingGameThread && !IsGarbageCollecting() && !FUObjectThreadContext::Get().IsRoutingPostLoad;
}

UObject *ObjectAt(const std::string &ObjectPath) {
	UObject *Found = ObjectPath.empty() ? nullptr : FSoftObjectPath(ToString(ObjectPath)).ResolveObject();
	return IsValid(Found) ? Found : nullptr;
}

// Returns the number that a property is or, for an enum, holds.
static const FNumericProperty *NumberIn(const FProperty *Property, const UEnum *&OutEnum) {
	if (const FEnumProperty *Enum = CastField<FEnumProperty>(Property)) {
		OutEnum = Enum->GetEnum();
		return Enum->GetUnderlyingProperty();
	}
	const FNumericProperty *Number = CastField<FNumericProperty>(Property);
	OutEnum = Number ? Number->GetIntPropertyEnum() : nullptr;
	return Number;
}

std::optional<Value> ReadProperty(const FProperty *Property, const void *Container) {
	const void *Data = Property->ContainerPtrToValuePtr<void>(Container);
	const UEnum *Enum = nullptr;
	if (const FNumericProperty *Number = NumberIn(Property, Enum)) {
		if (Number->IsFloatingPoint()) {
			return Value{WBPSM_FLOAT, Number->GetFloatingPointPropertyValue(Data), ""};
		}
		const int64 Whole = Number->GetSignedIntPropertyValue(Data);
		return Enum ? Value{WBPSM_NAME, 0, ToUtf8(Enum->GetAuthoredNameStringByValue(Whole))}
					: Value{WBPSM_INT, static_cast<double>(Whole), ""};
	}
	if (const FBoolProperty *Flag = CastField<FBoolProperty>(Property)) {
		return Value{WBPSM_BOOL, Flag->GetPropertyValue(Data) ? 1.0 : 0.0, ""};
	}
	if (const FNameProperty *Name = CastField<FNameProperty>(Property)) {
		return Value{WBPSM_NAME, 0, ToUtf8(Name->GetPropertyValue(Data).ToString())};
	}
	if (const FStrProperty *String = CastField<FStrProperty>(Property)) {
		return Value{WBPSM_STRING, 0, ToUtf8(String->GetPropertyValue(Data))};
	}
	if (const FTextProperty *Text = CastField<FTextProperty>(Property)) {
		return Value{WBPSM_STRING, 0, ToUtf8(Text->GetPropertyValue(Data).ToString())};
	}
	if (const FObjectPropertyBase *Reference = CastField<FObjectPropertyBase>(Property)) {
		const UObject *Object = Reference->GetObjectPropertyValue(Data);
		return Value{WBPSM_OBJECT, 0, IsValid(Object) ? ToUtf8(Object->GetPathName()) : std::string()};
	}
	return std::nullopt;
}

void WriteProperty(const FProperty *Property, void *Container, const Value &Given) {
	void *Data = Property->ContainerPtrToValuePtr<void>(Container);
	const UEnum *Enum = nullptr;
	if (const FNumericProperty *Number = NumberIn(Property, Enum)) {
		if (Number->IsFloatingPoint()) {
			Number->SetFloatingPointPropertyValue(Data, Given.Number);
		} else if (!Enum || Given.Text.empty()) {
			Number->SetIntPropertyValue(Data, static_cast<int64>(FMath::Clamp(Given.Number, -9e18, 9e18)));
		} else if (const int64 Named = Enum->GetValueByNameString(ToString(Given.Text), EGetByNameFlags::CheckAuthoredName);
				   Named != INDEX_NONE) {
			Number->SetIntPropertyValue(Data, Named);
		}
	} else if (const FBoolProperty *Flag = CastField<FBoolProperty>(Property)) {
		Flag->SetPropertyValue(Data, Given.Number != 0);
	} else if (const FNameProperty *Name = CastField<FNameProperty>(Property)) {
		Name->SetPropertyValue(Data, ToName(Given.Text));
	} else if (const FStrProperty *String = CastField<FStrProperty>(Property)) {
		String->SetPropertyValue(Data, ToString(Given.Text));
	} else if (const FTextProperty *Text = CastField<FTextProperty>(Property)) {
		Text->SetPropertyValue(Data, FText::FromString(ToString(Given.Text)));
	} else if (const FObjectPropertyBase *Reference = CastField<FObjectPropertyBase>(Property)) {
		UObject *Object = ObjectAt(Given.Text);
		const UClass *Wanted = Reference->PropertyClass;
		Reference->SetObjectPropertyValue(Data, Object && Object->IsA(Wanted) ? Object : nullptr);
	}
}

void WriteAndNotify(UObject *Object, FName Field, const Value &Given) {
	const FProperty *Property = Object->GetClass()->FindPropertyByName(Field);
	if (!Property) {
		return;
	}
	WriteProperty(Property, Object, Given);
	if (INotifyFieldValueChanged *Notifier = Cast<INotifyFieldValueChanged>(Object)) {
		const UE::FieldNotification::FFieldId Id = Notifier->GetFieldNotificationDescriptor().GetField(Object->GetClass(), Field);
		if (Id.IsValid()) {
			Notifier->BroadcastFieldValueChanged(Id);
		}
	}
}

bool CallByName(
	UObject *Object, FName Name, const std::vector<NamedValue> &Arguments, TFunctionRef<void(const FProperty *, const void *)> OnResult) {
	UFunction *Function = Object->FindFunction(Name);
	if (!Function) {
		return false;
	}
	FStructOnScope Parameters(Function);
	for (const NamedValue &Argument : Arguments) {
		const FProperty *Parameter = Function->FindPropertyByName(ToName(Argument.Name));
		if (Parameter && Parameter->HasAnyPropertyFlags(CPF_Parm)) {
			WriteProperty(Parameter, Parameters.GetStructMemory(), Argument.Content);
		}
	}
	Object->ProcessEvent(Function, Parameters.GetStructMemory());
	for (TFieldIterator<FProperty> It(Function); It; ++It) {
		if (It->HasAnyPropertyFlags(CPF_OutParm | CPF_ReturnParm) && !It->HasAnyPropertyFlags(CPF_ReferenceParm)) {
			OnResult(*It, Parameters.GetStructMemory());
		}
	}
	return true;
}

} // namespace Wbpsm
