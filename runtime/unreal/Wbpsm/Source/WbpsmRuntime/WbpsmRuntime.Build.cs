using System.IO;
using UnrealBuildTool;

// The module is not called Wbpsm, because the build tool would then define WBPSM_API, which the C runtime uses.
public class WbpsmRuntime : ModuleRules
{
	public WbpsmRuntime(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		// The files were written to be compiled one by one, and may give their private functions the same names.
		bUseUnity = false;

		PrivateIncludePaths.Add(Path.Combine(ModuleDirectory, "Private", "Portable"));
		PrivateIncludePaths.Add(Path.Combine(ModuleDirectory, "Private", "Runtime"));
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "EnhancedInput", "GameplayTags", "UMG" });
		PrivateDependencyModuleNames.AddRange(new[] { "AssetRegistry", "FieldNotification", "InputCore", "Slate", "SlateCore" });

		if (Target.ProjectFile != null && Target.Type != TargetType.Editor)
		{
			StagePacks(Path.Combine(Target.ProjectFile.Directory.FullName, "Content", "Wbpsm"));
		}
	}

	// Packs are not assets, so the cook does not see them.
	private void StagePacks(string Folder)
	{
		// The build tool caches these rules. Publish rewrites this list whenever the packs change, which makes it run them again.
		ExternalDependencies.Add(Path.Combine(Folder, ".wbpsm-files"));
		if (Directory.Exists(Folder))
		{
			foreach (string Pack in Directory.GetFiles(Folder, "*.wbpack", SearchOption.AllDirectories))
			{
				RuntimeDependencies.Add(Pack, StagedFileType.UFS);
			}
		}
	}
}
