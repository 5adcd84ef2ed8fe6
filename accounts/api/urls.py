from django.urls import path

from accounts.api import blocks, me, sessions

urlpatterns = [
    path("accounts", sessions.Accounts.as_view()),
    path("tokens", sessions.Tokens.as_view()),
    path("tokens/current", sessions.CurrentToken.as_view()),
    path("tokens/<id:token_id>", sessions.OneToken.as_view()),
    path("password-resets", sessions.PasswordResets.as_view()),
    path("password-resets/confirmation", sessions.PasswordResetConfirmation.as_view()),
    path("email-verifications", me.EmailVerifications.as_view()),
    path("me", me.Me.as_view()),
    path("me/password", me.MyPassword.as_view()),
    path("me/email", me.MyAddress.as_view()),
    path("me/verification-mail", me.VerificationMail.as_view()),
    path("me/deletion", me.MyDeletion.as_view()),
    path("me/blocks", blocks.Blocks.as_view()),
    path("me/blocks/<id:user_id>", blocks.OneBlock.as_view()),
]
